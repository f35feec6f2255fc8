//! The layer under every reader: any encoding and line ending in, numbered lines out.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Located;
use crate::{Error, Result};

/// The longest line that is read, in bytes. The longest real certificate has about 3,000.
pub const MAX_LINE: usize = 1 << 20;
/// More lines of prose than this above an input mean that the file is something else.
pub const MAX_TITLE_LINES: usize = 20;
const CTRL_Z: char = '\x1a';
const BYTE_ORDER_MARK: char = '\u{feff}';

/// A named source of text.
///
/// It takes UTF-8 or UTF-16, with LF, CRLF or CR line endings, and drops byte order marks and
/// Ctrl-Z. Bytes of other encodings become U+FFFD, which is harmless in a comment and an error in data.
pub struct Input {
    name: Arc<str>,
    bytes: BufReader<Box<dyn Read + Send>>,
    line: String,
    number: u64,
    after_carriage_return: bool,
    /// Carriage returns that were read ahead. Each ends a blank line, unless a line feed follows.
    spare_returns: u64,
    repeat: bool,
    /// What went wrong in [`Input::peek`], for the next [`Input::advance`] to report.
    failure: Option<Error>,
}

impl Input {
    /// Reads from any source. Errors call it `name`.
    pub fn new(name: impl Into<String>, source: impl Read + Send + 'static) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source);
        Self::of_utf8(name.into(), BufReader::with_capacity(1 << 16, Box::new(decoded)))
    }

    /// For text that the host has decoded. A program that reads no other links no decoder's tables.
    #[doc(hidden)]
    pub fn decoded(name: &str, text: String) -> Self {
        let capacity = text.len().clamp(1, 1 << 16);
        Self::of_utf8(name.into(), BufReader::with_capacity(capacity, Box::new(Cursor::new(text))))
    }

    fn of_utf8(name: String, bytes: BufReader<Box<dyn Read + Send>>) -> Self {
        Self {
            name: name.into(),
            bytes,
            line: String::new(),
            number: 0,
            after_carriage_return: false,
            spare_returns: 0,
            repeat: false,
            failure: None,
        }
    }

    /// Reads text that is already in memory.
    pub fn from_text(text: impl Into<Vec<u8>>) -> Self {
        Self::new("<text>", Cursor::new(text.into()))
    }

    /// The name that errors use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Moves to the next line. Returns false at the end of the input.
    #[doc(hidden)]
    pub fn advance(&mut self) -> Result<bool> {
        self.failure.take().map_or(Ok(()), Err)?;
        if std::mem::take(&mut self.repeat) {
            return Ok(true);
        }
        let mut line = std::mem::take(&mut self.line).into_bytes();
        line.clear();
        if !self.read_line(&mut line)? {
            return Ok(false);
        }
        self.number += 1;
        if line.contains(&0) {
            return Err(self.error("this is not text (save it as UTF-8 if it should be)"));
        }
        self.line = String::from_utf8(line)
            .unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into_owned());
        Ok(true)
    }

    fn read_line(&mut self, line: &mut Vec<u8>) -> Result<bool> {
        loop {
            let chunk = match self.bytes.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other.map_err(|error| {
                    error.downcast().map_or_else(Error::io(&self.name), Error::OutOfBudget)
                })?,
            };
            // Converting CRLF text once more leaves CR CR LF, which is still one line ending.
            if std::mem::take(&mut self.after_carriage_return)
                && let Some(&next @ (b'\r' | b'\n')) = chunk.first()
            {
                self.after_carriage_return = next == b'\r';
                self.spare_returns = if next == b'\r' { self.spare_returns + 1 } else { 0 };
                self.bytes.consume(1);
                continue;
            }
            if self.spare_returns > 0 {
                self.spare_returns -= 1;
                return Ok(true);
            }
            if chunk.is_empty() {
                return Ok(!line.is_empty());
            }
            let end = memchr::memchr2(b'\n', b'\r', chunk);
            let length = end.unwrap_or(chunk.len());
            line.extend_from_slice(&chunk[..length]);
            self.after_carriage_return = chunk.get(length) == Some(&b'\r');
            self.bytes.consume(length + usize::from(end.is_some()));
            if line.len() > MAX_LINE {
                let cause = format!("the line is longer than the limit of {MAX_LINE} bytes");
                return Err(self.error_at(self.number + 1, cause));
            }
            if end.is_some() {
                return Ok(true);
            }
        }
    }

    /// Consumes the next `lines` lines if they are buffered, `width` long, ended by a line feed and
    /// accepted by `take`. Machine-written boards are read this way without any tidying.
    pub(crate) fn take_block(
        &mut self,
        lines: usize,
        width: usize,
        take: impl FnOnce(&[u8]) -> bool,
    ) -> bool {
        let block = self.bytes.buffer().get(..lines * (width + 1));
        let is_regular = |block: &&[u8]| block.chunks(width + 1).all(|line| line[width] == b'\n');
        let taken =
            !self.repeat && self.spare_returns == 0 && block.filter(is_regular).is_some_and(take);
        if taken {
            self.bytes.consume(lines * (width + 1));
            (self.number, self.after_carriage_return) = (self.number + lines as u64, false);
        }
        taken
    }

    /// Moves to the next line and puts it back. Returns false if there is none, or it cannot be read.
    pub(crate) fn peek(&mut self) -> bool {
        let advanced = self.advance();
        self.repeat = matches!(advanced, Ok(true));
        self.failure = advanced.err();
        self.repeat
    }

    /// Whether a whole further line has arrived, so that reading it waits for nobody.
    pub(crate) fn has_more_at_hand(&self) -> bool {
        let rest = self.bytes.buffer().trim_ascii_start();
        self.repeat || memchr::memchr2(b'\n', b'\r', rest).is_some() || rest.ends_with(b"0")
    }

    /// Makes the next [`Input::advance`] stay on this line.
    pub(crate) fn put_back(&mut self) {
        self.repeat = true;
    }

    /// The current line, without white space at its ends. A pasted Markdown fence is blank.
    #[doc(hidden)]
    pub fn line(&self) -> &str {
        // Files joined with `cat` have their marks in the middle.
        let line = self
            .line
            .trim_matches(|c: char| c.is_whitespace() || c == CTRL_Z || c == BYTE_ORDER_MARK);
        if line.starts_with("```") { "" } else { line }
    }

    /// Like [`Input::line`], but with the tabs at its start, each of which ends an empty cell.
    #[doc(hidden)]
    pub fn untrimmed_line(&self) -> String {
        "\t".repeat(self.line.bytes().take_while(|&byte| byte == b'\t').count()) + self.line()
    }

    /// The current line's cells, if tabs part them, with the empty ones at both ends.
    pub(crate) fn tabbed_cells(&self) -> Vec<String> {
        let plain =
            |cell: &str| cell.trim().trim_matches('"').chars().filter_map(plain_form).collect();
        self.line.trim_start_matches(BYTE_ORDER_MARK).split('\t').map(plain).collect()
    }

    /// The current line in plain ASCII forms, and without a comment.
    pub(crate) fn typed_line(&self) -> Cow<'_, str> {
        let line = self.line();
        if line.is_ascii() {
            return without_comment(line).into();
        }
        without_comment(&line.chars().filter_map(plain_form).collect::<String>()).to_owned().into()
    }

    /// The current line's number, from 1.
    #[doc(hidden)]
    pub fn number(&self) -> u64 {
        self.number
    }

    #[doc(hidden)]
    pub fn locate<T>(&self, line: u64, value: T) -> Located<T> {
        Located { file: self.name.clone(), line, value }
    }

    /// An error about the current line.
    #[doc(hidden)]
    pub fn error(&self, cause: impl ToString) -> Error {
        self.error_at(self.number, cause)
    }

    #[doc(hidden)]
    pub fn error_at(&self, line: u64, cause: impl ToString) -> Error {
        Error::Input { file: self.name.to_string(), line: line.max(1), cause: cause.to_string() }
    }
}

fn without_comment(line: &str) -> &str {
    let bytes = line.as_bytes();
    let starts_comment = |&at: &usize| {
        let stands_apart = at == 0 || bytes[at - 1].is_ascii_whitespace();
        stands_apart && (bytes[at] == b'#' || bytes[at..].starts_with(b"//"))
    };
    let end = memchr::memchr2_iter(b'#', b'/', bytes).find(starts_comment);
    line[..end.unwrap_or(line.len())].trim_ascii()
}

/// What input methods and word processors make of ASCII, turned back. `None` for invisible marks.
fn plain_form(c: char) -> Option<char> {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET),
        '、' => Some(','),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | BYTE_ORDER_MARK => None,
        _ if c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}

/// What to add to a complaint about text that was not UTF-8.
pub fn encoding_hint(text: &str) -> &'static str {
    if text.contains(char::REPLACEMENT_CHARACTER) { "; save the file as UTF-8" } else { "" }
}

/// A piece of the user's text for a message: short, and with control characters escaped.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed_lines(bytes: impl Into<Vec<u8>>) -> Vec<String> {
        let mut input = Input::from_text(bytes);
        let next = || input.advance().unwrap().then(|| input.typed_line().into_owned());
        std::iter::from_fn(next).collect()
    }

    #[test]
    fn every_way_of_saving_gives_the_same_lines() {
        let units = || "\u{feff}1 2\r\n\r\n3".encode_utf16();
        let saved: [Vec<u8>; 9] = [
            "1 2\n```text\n3\n".into(),
            "1 2\r\n\r\n3".into(),
            "1 2\r\r3\r".into(),
            "1 2\r\r\n\r\r\n3\r\r\n".into(),
            "\u{feff}1 2 \t\n\n3\x1a".into(),
            "１\u{3000}２\n\u{a0}\n\u{200b}３".into(),
            b"1 2 # note\n// \xb9\xd8\n3".into(),
            units().flat_map(u16::to_le_bytes).collect(),
            units().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in saved {
            assert_eq!(typed_lines(bytes), ["1 2", "", "3"]);
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = Input::new("junk", io::repeat(b'x')).advance().unwrap_err();
        assert!(error.to_string().starts_with("junk:1: the line is longer than"), "{error}");
    }
}
