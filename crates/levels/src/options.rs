//! The command line's flags as plain data, for plans and for calls from other languages.

use std::fmt::Display;
use std::str::FromStr;

use serde_json::{Map, Value};
use tilefall_model::mayan::Variant;
use tilefall_model::same::Scoring;
use tilefall_model::sort;
use tilefall_model::{Error, Result};

/// Values by the names of flags. Each is taken once, so that [`Flags::finish`] can refuse the rest.
///
/// `time-limit`, `time_limit` and `timeLimit` are one name, and null is no value. A value is read
/// as the command line reads its text; a pair stands for `A..B`.
#[derive(Clone, Debug, Default)]
pub struct Flags {
    /// With the name as it was given.
    given: Vec<(String, Value)>,
    asked: Vec<&'static str>,
}

impl From<Map<String, Value>> for Flags {
    fn from(values: Map<String, Value>) -> Self {
        let given = values.into_iter().filter(|(_, value)| !value.is_null()).collect();
        Self { given, asked: Vec::new() }
    }
}

fn is_same_name(given: &str, flag: &str) -> bool {
    let letters = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
    letters(given) == letters(flag)
}

/// Worded as the command line words it.
pub fn invalid(flag: &str, value: impl Display, cause: impl Display) -> Error {
    Error::Invalid(format!("invalid value '{value}' for '--{flag}': {cause}"))
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(pair) if pair.len() == 2 => format!("{}..{}", text(&pair[0]), text(&pair[1])),
        other => other.to_string(),
    }
}

fn parse<T: FromStr<Err: Display>>(flag: &str, value: &Value) -> Result<T> {
    let text = text(value);
    text.parse().map_err(|cause| invalid(flag, text, cause))
}

impl Flags {
    /// The value as it was given.
    pub fn raw(&mut self, flag: &'static str) -> Option<Value> {
        self.asked.push(flag);
        let at = self.given.iter().position(|(name, _)| is_same_name(name, flag))?;
        Some(self.given.remove(at).1)
    }

    pub fn take<T: FromStr<Err: Display>>(&mut self, flag: &'static str) -> Result<Option<T>> {
        self.raw(flag).map(|value| parse(flag, &value)).transpose()
    }

    pub fn take_or<T: FromStr<Err: Display>>(&mut self, flag: &'static str, usual: T) -> Result<T> {
        Ok(self.take(flag)?.unwrap_or(usual))
    }

    pub fn required<T: FromStr<Err: Display>>(&mut self, flag: &'static str) -> Result<T> {
        self.take(flag)?.ok_or_else(|| Error::Invalid(format!("'--{flag}' is required")))
    }

    /// The values of a flag that may be repeated: a list, or one alone.
    pub fn raw_each(&mut self, flag: &'static str) -> Vec<Value> {
        match self.raw(flag) {
            Some(Value::Array(values)) => values,
            value => value.into_iter().collect(),
        }
    }

    pub fn take_each<T: FromStr<Err: Display>>(&mut self, flag: &'static str) -> Result<Vec<T>> {
        self.raw_each(flag).iter().map(|value| parse(flag, value)).collect()
    }

    /// `variant`, or `size`, and `vertical`.
    pub fn variant(&mut self) -> Result<Variant> {
        let variant: Variant = match (self.take("variant")?, self.take("size")?) {
            (Some(_), Some(_)) => {
                return Err(Error::invalid("'--variant' cannot be used with '--size'"));
            }
            (variant, size) => variant.or(size).unwrap_or_default(),
        };
        Ok(variant.with_vertical(self.take_or("vertical", false)? || variant.is_vertical()))
    }

    /// `own`, but for what `scoring`, `bonus` and `penalty` say.
    pub fn scoring_over(&mut self, own: Scoring) -> Result<Scoring> {
        let bonus = self.take("bonus")?.map(Scoring::check_bonus).transpose()?;
        Ok(own.with(self.take("scoring")?, bonus, self.take("penalty")?))
    }

    /// Fails if a value was not taken.
    pub fn finish(mut self) -> Result<()> {
        let Some((name, _)) = self.given.first() else { return Ok(()) };
        if self.asked.iter().any(|flag| is_same_name(name, flag)) {
            return Err(Error::Invalid(format!("the option '{name}' is given twice")));
        }
        sort::by_key(&mut self.asked, |&flag| flag);
        self.asked.dedup();
        let known = self.asked.join(", ");
        Err(Error::Invalid(format!("unexpected option '{name}'; the options are {known}")))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use tilefall_model::Span;

    use super::*;

    fn flags(values: Value) -> Flags {
        values.as_object().cloned().unwrap().into()
    }

    #[test]
    fn a_range_is_a_number_a_text_or_a_pair() {
        let range = |value| flags(json!({"moves": value})).required::<Span<usize>>("moves");
        assert_eq!(range(json!(3)).unwrap(), 3.into());
        assert_eq!(range(json!("1..5")).unwrap(), range(json!([1, 5])).unwrap());
        let error = range(json!([5, 1])).unwrap_err().to_string();
        assert_eq!(error, "invalid value '5..1' for '--moves': the range 5..1 is empty");
    }

    #[test]
    fn a_name_is_spelt_in_any_language_but_only_once() {
        let mut twice = flags(json!({"timeLimit": 2, "time_limit": 2, "seed": null}));
        assert_eq!(twice.take("time-limit").unwrap(), Some(2));
        assert!(twice.finish().unwrap_err().to_string().contains("given twice"));
        let mut misspelt = flags(json!({"colours": 3}));
        assert_eq!(misspelt.take::<u8>("colors").unwrap(), None);
        assert!(misspelt.finish().unwrap_err().to_string().ends_with("the options are colors"));
    }
}
