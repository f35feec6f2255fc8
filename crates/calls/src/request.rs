//! A call's arguments, and where its results go.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde_json::value::RawValue;
use serde_json::{Map, Value};
use tilefall_levels::options::Flags;
use tilefall_model::formats::Input;
use tilefall_model::{Error, Limits, OutOfBudget, Result};
use tilefall_solver::Resources;

use crate::arguments::{Positive, Seconds, draw_seed};

/// The arguments that hold users' lines. They stay text, so that fields keep their order and
/// numbers their digits.
const LINES: [&str; 4] = ["level", "puzzle", "puzzles", "exclude"];

/// A JSON object's fields, each as it was written.
pub type RawFields<'a> = BTreeMap<String, &'a RawValue>;

/// What a call was given. It takes what it knows, and [`Request::finish`] refuses the rest.
pub struct Request<'a> {
    pub flags: Flags,
    lines: RawFields<'a>,
    resources: Resources,
}

impl<'a> Request<'a> {
    pub fn new(arguments: &'a str, resources: &Resources) -> Result<Self> {
        let unreadable = |cause| Error::Invalid(format!("the arguments cannot be read: {cause}"));
        let fields: RawFields = serde_json::from_str(arguments).map_err(unreadable)?;
        let (mut lines, mut flags) = (RawFields::new(), Map::new());
        for (name, json) in fields.into_iter().filter(|(_, json)| json.get() != "null") {
            if LINES.contains(&name.as_str()) {
                lines.insert(name, json);
            } else {
                flags.insert(name, serde_json::from_str(json.get()).map_err(unreadable)?);
            }
        }
        let mut flags = Flags::from(flags);
        let resources = limited(resources.clone(), &mut flags)?;
        Ok(Self { flags, lines, resources })
    }

    /// The JSON text of `level` or `puzzle`.
    pub fn line(&mut self, name: &str) -> Result<&'a str> {
        let json = self.lines.remove(name).ok_or_else(|| missing(name))?.get();
        if !json.starts_with('{') {
            return Err(Error::Invalid(format!("a {name} is an object with a field `board`")));
        }
        Ok(json)
    }

    /// A set that is given as a list of its lines, as one line, or as its text. Errors name the
    /// argument and the place in it. `None` if it is missing, or an empty list.
    pub fn optional_set(&mut self, name: &'static str) -> Result<Option<Input>> {
        // Asking puts it among the options that a message lists.
        self.flags.raw(name);
        let Some(json) = self.lines.remove(name).map(RawValue::get) else { return Ok(None) };
        let text = if let Ok(text) = serde_json::from_str::<String>(json) {
            text
        } else {
            let list = serde_json::from_str::<Vec<&RawValue>>(json);
            let lines = list.map_or(vec![json], |list| list.iter().map(|it| it.get()).collect());
            if let Some(at) = lines.iter().position(|line| !line.starts_with('{')) {
                let cause = "a puzzle is an object with the fields of a set's line".into();
                return Err(Error::Input { file: name.into(), line: at as u64 + 1, cause });
            }
            if lines.is_empty() {
                return Ok(None);
            }
            lines.into_iter().map(on_one_line).collect()
        };
        Ok(Some(Input::decoded(name, text)))
    }

    /// The same for an argument that must be there.
    pub fn set(&mut self, name: &'static str) -> Result<Option<Input>> {
        if self.lines.contains_key(name) { self.optional_set(name) } else { Err(missing(name)) }
    }

    pub fn seed(&mut self) -> Result<u64> {
        Ok(self.flags.take("seed")?.unwrap_or_else(|| draw_seed(&self.resources)))
    }

    /// What the call may use, once no argument is left over.
    pub fn finish(self) -> Result<Resources> {
        self.flags.finish()?;
        match self.lines.keys().next() {
            Some(name) => Err(Error::Invalid(format!("unexpected option '{name}'"))),
            None => Ok(self.resources),
        }
    }
}

fn missing(name: &str) -> Error {
    Error::Invalid(format!("'{name}' is required"))
}

fn limited(mut resources: Resources, flags: &mut Flags) -> Result<Resources> {
    const MOST_THREADS: u64 = Limits::MAX_THREADS as u64;
    if let Some(Positive::<MOST_THREADS>(threads)) = flags.take("threads")? {
        resources = resources.with_threads(threads as usize);
    }
    if let Some(backend) = flags.take("backend")? {
        resources = resources.with_backend(backend);
    }
    if let Some(Positive::<{ u32::MAX as u64 }>(mebibytes)) = flags.take("memory")? {
        resources = resources.with_memory((mebibytes as usize).saturating_mul(1 << 20));
    }
    if let Some(Seconds(limit)) = flags.take("time-limit")? {
        resources = resources.with_time_limit(limit);
    }
    Ok(resources)
}

/// JSON has line breaks only as white space.
pub fn on_one_line(json: &str) -> String {
    json.replace(['\n', '\r'], " ") + "\n"
}

/// An input of one line, whose errors name no place.
pub fn lone_line(json: &str) -> Input {
    Input::decoded("", on_one_line(json))
}

/// Takes a call's results.
pub struct Results<'a>(&'a mut (dyn FnMut(&str) -> bool + Send));

impl<'a> Results<'a> {
    pub fn new(sink: &'a mut (dyn FnMut(&str) -> bool + Send)) -> Self {
        Self(sink)
    }

    /// `json` must print as JSON, as a `Certificate` and a `serde_json::Value` do. Fails if the
    /// caller wants no more.
    pub fn give(&mut self, json: impl Display) -> Result<()> {
        if self.0(&json.to_string()) { Ok(()) } else { Err(OutOfBudget::Interrupted.into()) }
    }

    /// Null stands for "there is none".
    pub fn give_or_null(&mut self, json: Option<impl Display>) -> Result<()> {
        match json {
            Some(json) => self.give(json),
            None => self.give(Value::Null),
        }
    }
}
