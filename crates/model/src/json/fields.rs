//! A JSON line taken apart field by field, so that every error names its field and the user's own
//! fields are left over as they were written.

use std::fmt::{self, Display};

use serde::de::{Deserialize, Deserializer, Error as _, MapAccess, Visitor};
use serde_json::Number;
use serde_json::value::RawValue;

use super::LineError;

/// The fields of a line that are not tilefall's own, in their order and spelling.
///
/// ```
/// # use tilefall_model::Certificate;
/// let line = r#"{"format":1,"game":"mayan","id":"","board":[[1],[1],[],[1],[]],"moves":1,"solution":[],"solutions":1,"origin":{},"name":"Gap","stars":2.50}"#;
/// let puzzle: Certificate = line.parse()?;
/// assert_eq!(puzzle.user_fields().json("stars"), Some("2.50"));
/// assert_eq!(puzzle.user_fields().text("name").as_deref(), Some("Gap"));
/// assert_eq!(puzzle.to_string(), line);
/// # Ok::<(), tilefall_model::LineError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UserFields(Vec<(String, String)>);

impl UserFields {
    /// A field's value as JSON text.
    pub fn json(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(known, _)| known == name).map(|(_, json)| json.as_str())
    }

    /// A string's content, or any other value as JSON text; `None` if it is missing or null.
    pub fn text(&self, name: &str) -> Option<String> {
        let json = self.json(name)?;
        serde_json::from_str(json).unwrap_or_else(|_| Some(json.into()))
    }

    /// Their names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// Gives a field a value, in its old place if it has one. `name` must not be a field of tilefall's.
    #[doc(hidden)]
    pub fn set(&mut self, name: &str, value: impl Into<serde_json::Value>) {
        let json = value.into().to_string();
        match self.0.iter_mut().find(|(known, _)| known == name) {
            Some((_, old)) => *old = json,
            None => self.0.push((name.into(), json)),
        }
    }

    #[doc(hidden)]
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(known, _)| known != name);
    }

    pub(crate) fn supply_name(&mut self, name: Option<String>) {
        if let Some(name) = name.filter(|_| self.json("name").is_none()) {
            self.set("name", name);
        }
    }

    /// Writes `record`, a JSON object that has fields, with these after its own. One whose name
    /// is `taken` there gets `level_` in front.
    pub(super) fn write_after(
        &self,
        record: &str,
        taken: &[&str],
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        f.write_str(record.strip_suffix('}').ok_or(fmt::Error)?)?;
        for (name, json) in &self.0 {
            let prefix = if taken.contains(&name.as_str()) { "level_" } else { "" };
            write!(f, ",{}:{json}", serde_json::Value::from(format!("{prefix}{name}")))?;
        }
        f.write_str("}")
    }
}

/// The fields of an object that have not been taken yet.
pub(crate) struct Fields<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Fields<'a> {
    pub(crate) fn parse(line: &'a str) -> Result<Self, LineError> {
        serde_json::from_str(line).map_err(|error| {
            // The caller names the line; serde would call every one of them line 1.
            let cause = error.to_string().replace(" at line 1 column ", " at column ");
            LineError::Unreadable(if error.is_eof() {
                "the line is cut short".into()
            } else {
                cause
            })
        })
    }

    /// A null counts as missing, since that is how table libraries write a missing cell.
    pub(crate) fn optional<T: Deserialize<'a>>(
        &mut self,
        name: &str,
    ) -> Result<Option<T>, LineError> {
        let Some(at) = self.position(name) else { return Ok(None) };
        let (_, json) = self.0.remove(at);
        if self.position(name).is_some() {
            return Err(LineError::Unreadable(format!("duplicate field `{name}`")));
        }
        serde_json::from_str(json.get()).map_err(|error| {
            let place = format!(" at line {} column {}", error.line(), error.column());
            in_field(name, error.to_string().trim_end_matches(&place))
        })
    }

    pub(crate) fn required<T: Deserialize<'a>>(&mut self, name: &str) -> Result<T, LineError> {
        self.optional(name)?.ok_or_else(|| LineError::Unreadable(format!("missing field `{name}`")))
    }

    /// A field's JSON text, without taking it.
    pub(crate) fn peek(&self, name: &str) -> Option<&'a str> {
        self.position(name).map(|at| self.0[at].1.get())
    }

    pub(crate) fn rename(&mut self, name: &str, new_name: &str) {
        if let (Some(at), None) = (self.position(name), self.position(new_name)) {
            self.0[at].0 = new_name.into();
        }
    }

    /// Turns an `id` that is the user's own number or name, and not one of ours, into `level_id`.
    pub(crate) fn keep_own_id(&mut self, game: crate::Game) {
        let is_digest =
            |digits: &str| digits.len() == 20 && digits.bytes().all(|d| d.is_ascii_hexdigit());
        let is_ours =
            |id: &str| id.trim_matches('"').strip_prefix(&game.name()[..1]).is_some_and(is_digest);
        if !self.peek("id").is_some_and(is_ours) {
            self.rename("id", "level_id");
        }
    }

    pub(crate) fn discard(&mut self, names: &[&str]) {
        self.0.retain(|(name, _)| !names.contains(&name.as_str()));
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known == name)
    }

    pub(crate) fn rest(self) -> UserFields {
        // JSON has line breaks only as white space, and a certificate must stay one line.
        let on_one_line =
            |(name, json): (String, &RawValue)| (name, json.get().replace(['\n', '\r'], " "));
        UserFields(self.0.into_iter().map(on_one_line).collect())
    }
}

pub(crate) fn in_field(name: &str, cause: impl Display) -> LineError {
    LineError::Unreadable(format!("field `{name}`: {cause}"))
}

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder;
        impl<'a> Visitor<'a> for InOrder {
            type Value = Fields<'a>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a JSON object")
            }

            fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Fields<'a>, M::Error> {
                let entries = std::iter::from_fn(|| map.next_entry().transpose());
                entries.collect::<Result<_, _>>().map(Fields)
            }
        }
        deserializer.deserialize_map(InOrder)
    }
}

/// The value of a whole number in any spelling: `3`, `3.0` or `3e0`.
pub(crate) fn whole(number: &Number) -> Option<i128> {
    // From here on a double no longer says which whole number was written.
    const EXACT_BELOW: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let real = || number.as_f64().filter(|real| real.fract() == 0.0 && real.abs() < EXACT_BELOW);
    number.as_i128().or_else(|| real().map(|real| real as i128))
}

/// A whole number in any spelling.
#[derive(Clone, Copy)]
pub(crate) struct Whole(pub(crate) i64);

impl<'a> Deserialize<'a> for Whole {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let number = Number::deserialize(deserializer)?;
        let small = whole(&number).and_then(|whole| whole.try_into().ok());
        small
            .map(Self)
            .ok_or_else(|| D::Error::custom(format!("{number} is not a small whole number")))
    }
}

/// `true` or `false`, or the 1 or 0 that a table library makes of them.
#[derive(Clone, Copy)]
pub(crate) struct Flag(pub(crate) bool);

impl<'a> Deserialize<'a> for Flag {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        match (value.as_bool(), value.as_number().and_then(whole)) {
            (Some(flag), _) => Ok(Self(flag)),
            (_, Some(bit @ 0..=1)) => Ok(Self(bit == 1)),
            _ => Err(D::Error::custom("expected true or false")),
        }
    }
}
