use std::io;

use super::row::Value;
use super::{HEADER, Row};
use crate::formats::Output;
use crate::{Error, Result};

/// Writes a report's CSV.
pub struct Table<'a> {
    name: String,
    header: Option<&'static [&'static str]>,
    writer: csv::Writer<&'a mut Output>,
}

impl<'a> Table<'a> {
    /// The header is written with the first row.
    pub fn new(output: &'a mut Output) -> Self {
        Self::with_header(output, HEADER)
    }

    pub(super) fn with_header(output: &'a mut Output, header: &'static [&'static str]) -> Self {
        Self {
            name: output.name().into(),
            header: Some(header),
            writer: csv::Writer::from_writer(output),
        }
    }

    /// Adds a row.
    pub fn add(&mut self, row: &Row) -> Result<()> {
        self.add_values(row.values())
    }

    pub(super) fn add_values(&mut self, values: &[Value]) -> Result<()> {
        let header = self.header.take().map_or(Ok(()), |header| self.writer.write_record(header));
        let written =
            header.and_then(|()| self.writer.write_record(values.iter().map(Value::to_string)));
        // The `csv` crate's own conversion would hide a closed pipe behind another kind of error.
        let unwrapped = written.map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        });
        unwrapped.map_err(Error::io(&self.name))
    }

    /// Hands the last rows to the output.
    pub fn finish(mut self) -> Result<()> {
        self.writer.flush().map_err(Error::io(&self.name))
    }
}
