//! The calls that only the studio makes. The packages leave them out.

mod inspect;
mod lines;
mod pack;
mod paste;
mod sketch;

use serde::de::DeserializeOwned;
use tilefall_model::{Error, Result};

use crate::{Call, Request};

pub const CALLS: &[Call] = &[
    ("studio.about", pack::about),
    ("studio.export", pack::export),
    ("studio.inspect", inspect::inspect),
    ("studio.measure", lines::measure),
    ("studio.paste", paste::paste),
    ("studio.playtest", pack::playtest),
    ("studio.read", lines::read),
    ("studio.suggest", inspect::suggest),
];

/// An argument that is data, and no flag of the command line. A missing one is null.
fn data<T: DeserializeOwned>(request: &mut Request, name: &'static str) -> Result<T> {
    serde_json::from_value(request.flags.raw(name).unwrap_or_default())
        .map_err(|cause| Error::Invalid(format!("'{name}': {cause}")))
}
