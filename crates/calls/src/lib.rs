//! One interface for the studio and the packages: a name and JSON arguments in, JSON results out.

#![forbid(unsafe_code)]

pub mod arguments;
mod failure;
mod generate;
pub mod level;
mod play;
mod request;
mod search;
mod sets;
pub mod studio;
mod suggest;

pub use failure::Failure;
pub use generate::Generation;
pub use request::{Request, Results, lone_line};
pub use sets::{RowJson, give_lines};
use tilefall_solver::Resources;

/// A call's name, and what carries it out.
pub type Call = (&'static str, fn(Request<'_>, &mut Results<'_>) -> Result<(), Failure>);

/// What every package offers.
pub const CALLS: &[Call] = &[
    ("generate", generate::generate),
    ("certify", search::certify),
    ("verify", sets::verify),
    ("figures", sets::figures),
    ("moves", play::moves),
    ("play", play::play),
    ("hint", search::hint),
    ("suggest", suggest::suggest),
    ("optimize", search::optimize),
    ("svg", sets::svg),
    ("read", sets::read),
    ("write", sets::write),
];

/// Carries out a call. `arguments` is a JSON object of its inputs and options by name.
///
/// `sink` gets each result as one line of JSON, as soon as it is known, and returns whether to go
/// on. If it says no, or `resources` are interrupted, the call fails with [`Failure::Interrupted`].
pub fn call(
    name: &str,
    arguments: &str,
    resources: &Resources,
    mut sink: impl FnMut(&str) -> bool + Send,
) -> Result<(), Failure> {
    call_among(&[CALLS], name, arguments, resources, &mut sink)
}

/// [`call`] for a front end with calls of its own. A table that is not named is not linked.
pub fn call_among(
    tables: &[&[Call]],
    name: &str,
    arguments: &str,
    resources: &Resources,
    sink: &mut (dyn FnMut(&str) -> bool + Send),
) -> Result<(), Failure> {
    let Some((_, run)) = tables.iter().copied().flatten().find(|call| call.0 == name) else {
        return Err(Failure::Input(format!("there is no call {name:?}")));
    };
    run(Request::new(arguments, resources)?, &mut Results::new(sink))
}
