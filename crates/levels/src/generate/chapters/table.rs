//! A TOML table whose entries remember their lines.

use std::fmt::Display;
use std::str::FromStr;

use serde_json::{Number, Value};
use tilefall_model::formats::{Input, Located, encoding_hint, excerpt};
use tilefall_model::{Error, Result};
use toml::de::{DeTable, DeValue};

/// The longest plan that is read, in bytes.
const MOST_BYTES: usize = 1 << 20;

#[derive(Clone)]
pub(super) enum Item {
    /// As [`Flags`](crate::options::Flags) take it.
    Plain(Value),
    List(Vec<Located<Item>>),
    Table(Table),
}

#[derive(Clone)]
pub(super) struct Table {
    /// Where it starts.
    pub(super) start: Located<()>,
    /// In the order of the file.
    pub(super) entries: Vec<(String, Located<Item>)>,
}

/// The file's text, and where its lines start.
struct Text {
    file: Located<()>,
    text: String,
    starts: Vec<usize>,
}

impl Text {
    fn at(&self, offset: usize) -> Located<()> {
        let line = self.starts.partition_point(|&start| start <= offset).max(1);
        Located { line: line as u64, ..self.file.clone() }
    }

    fn table(&self, table: &DeTable, offset: usize) -> Result<Table> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut read = Vec::new();
        for (key, value) in entries {
            let item = self.item(value.get_ref(), value.span().start)?.value;
            // The manual's own spelling.
            let name = if key.get_ref() == "colours" { "colors" } else { key.get_ref().as_ref() };
            read.push((name.to_owned(), self.at(key.span().start).with(item)));
        }
        Ok(Table { start: self.at(offset), entries: read })
    }

    fn item(&self, value: &DeValue, offset: usize) -> Result<Located<Item>> {
        let place = self.at(offset);
        Ok(place.with(match value {
            DeValue::String(text) if !encoding_hint(text).is_empty() => {
                return Err(place.error(format!(
                    "{} is garbled{}",
                    excerpt(text),
                    encoding_hint(text)
                )));
            }
            DeValue::String(text) => Item::Plain(text.as_ref().into()),
            DeValue::Integer(number) => {
                let whole = i128::from_str_radix(number.as_str(), number.radix());
                let whole = whole.ok().and_then(Number::from_i128);
                Item::Plain(whole.ok_or_else(|| place.error("the number is too large"))?.into())
            }
            DeValue::Float(number) => Item::Plain(number.as_str().into()),
            DeValue::Boolean(flag) => Item::Plain((*flag).into()),
            DeValue::Datetime(time) => Item::Plain(time.to_string().into()),
            DeValue::Array(items) => {
                let items = items.iter().map(|item| self.item(item.get_ref(), item.span().start));
                Item::List(items.collect::<Result<_>>()?)
            }
            DeValue::Table(table) => Item::Table(self.table(table, offset)?),
        }))
    }

    fn complaint(&self, error: &toml::de::Error) -> Error {
        let place = self.at(error.span().map_or(0, |span| span.start));
        let line = self.text.lines().nth(place.line as usize - 1).unwrap_or_default();
        let hint = if line.starts_with("{\"") {
            "; this looks like a puzzle set, and a plan is TOML"
        } else if line.contains(['“', '”', '‘', '’']) && !line.contains('"') {
            "; use straight quotes"
        } else if !line.contains(['"', '\''])
            && (line.contains("..") || line.contains('x'))
            && line.contains(char::is_numeric)
        {
            "; a range or a size needs quotes, as in \"1..5\""
        } else if line.contains('\\') {
            "; write a path with / or in single quotes"
        } else if line == "[chapter]" {
            "; start each chapter with [[chapter]]"
        } else {
            encoding_hint(line)
        };
        place.error(format!("{} in {}{hint}", error.message(), excerpt(line)))
    }
}

impl Table {
    pub(super) fn read(mut input: Input) -> Result<Self> {
        let mut text = Text { file: input.locate(1, ()), text: String::new(), starts: Vec::new() };
        while input.advance()? {
            text.starts.push(text.text.len());
            text.text.extend([input.line(), "\n"]);
            if text.text.len() > MOST_BYTES {
                return Err(
                    input.error(format!("the plan is longer than the limit of {MOST_BYTES} bytes"))
                );
            }
        }
        let table = DeTable::parse(&text.text).map_err(|error| text.complaint(&error))?;
        text.table(table.get_ref(), 0)
    }

    pub(super) fn error(&self, cause: impl ToString) -> Error {
        self.start.error(cause)
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|(known, _)| known == key)
    }

    /// The items of a list, or one that stands alone.
    pub(super) fn take_each(&mut self, key: &str) -> Vec<Located<Item>> {
        match self.remove(key) {
            Some(Located { value: Item::List(items), .. }) => items,
            item => item.into_iter().collect(),
        }
    }

    pub(super) fn take_tables(&mut self, key: &str) -> Result<Vec<Self>> {
        let table = |item: Located<Item>| match item.value {
            Item::Table(table) => Ok(table),
            _ => Err(item.error(format!("each `{key}` is a table, such as {{ name = \"…\" }}"))),
        };
        self.take_each(key).into_iter().map(table).collect()
    }

    pub(super) fn take<T: FromStr<Err: Display>>(
        &mut self,
        key: &str,
    ) -> Result<Option<Located<T>>> {
        self.remove(key).map(|item| parse(&item, key)).transpose()
    }

    fn remove(&mut self, key: &str) -> Option<Located<Item>> {
        let at = self.entries.iter().position(|(known, _)| known == key)?;
        Some(self.entries.remove(at).1)
    }

    /// Fails if an entry is left. `keys` are those that a `what` may have.
    pub(super) fn finish(self, what: &str, keys: &str) -> Result<()> {
        self.entries.first().map_or(Ok(()), |(key, item)| {
            Err(item.error(format!("unexpected option {}; {what} has {keys}", excerpt(key))))
        })
    }
}

pub(super) fn parse<T: FromStr<Err: Display>>(
    item: &Located<Item>,
    key: &str,
) -> Result<Located<T>> {
    let text = match &item.value {
        Item::Plain(Value::String(text)) => text.clone(),
        Item::Plain(flag) => flag.to_string(),
        _ => return Err(item.error(format!("'{key}' takes one value"))),
    };
    let invalid = |cause| item.error(format!("invalid value '{text}' for '{key}': {cause}"));
    text.parse().map(|value| item.with(value)).map_err(invalid)
}

impl Item {
    pub(super) fn to_json(&self) -> Value {
        match self {
            Self::Plain(value) => value.clone(),
            Self::List(items) => items.iter().map(|item| item.value.to_json()).collect(),
            Self::Table(table) => table
                .entries
                .iter()
                .map(|(key, item)| (key.clone(), item.value.to_json()))
                .collect(),
        }
    }
}
