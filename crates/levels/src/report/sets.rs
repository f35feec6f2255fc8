//! Several sets as one stream of lines.

use std::collections::VecDeque;

use tilefall_model::formats::{Input, Located, SetLines};
use tilefall_model::{Certificate, Result};

use super::subject::unknown;

/// A line, with its place in its own set.
pub(super) type Numbered = (Result<Located<String>>, u64);

/// The lines of some sets, one set after another.
pub struct Sets<'a> {
    read_ahead: VecDeque<Numbered>,
    rest: Box<dyn Iterator<Item = Numbered> + Send + 'a>,
}

impl<'a> Sets<'a> {
    /// Each set is opened when its turn comes.
    pub fn new(sets: impl Iterator<Item = Result<Input>> + Send + 'a) -> Self {
        let lines = sets.flat_map(|set| {
            let (lines, failure) = set.map_or_else(
                |error| (None, Some(Err(error))),
                |set| (Some(SetLines::new(set)), None),
            );
            lines.into_iter().flatten().chain(failure).zip(1..)
        });
        Self { read_ahead: VecDeque::new(), rest: Box::new(lines) }
    }

    /// Reads on until `is_enough` of the own fields have been seen, and lists those.
    fn own_fields(&mut self, is_enough: impl Fn(&[String]) -> bool) -> Result<Vec<String>> {
        let (mut names, mut looked_at) = (Vec::<String>::new(), 0);
        while !is_enough(&names) {
            if looked_at == self.read_ahead.len() {
                let Some((line, place)) = self.rest.next() else { break };
                self.read_ahead.push_back((Ok(line?), place));
            }
            if let (Ok(line), _) = &self.read_ahead[looked_at] {
                let puzzle: Certificate = line.certificate()?.value;
                for name in puzzle.user_fields().names() {
                    if !names.iter().any(|known| known == name) {
                        names.push(name.into());
                    }
                }
            }
            looked_at += 1;
        }
        Ok(names)
    }

    /// The own fields of all lines, which it then holds in memory.
    pub(super) fn all_own_fields(&mut self) -> Result<Vec<String>> {
        self.own_fields(|_| false)
    }

    /// Fails unless each of these is a field of some line, since it is then a slip of the pen.
    pub(super) fn demand(&mut self, fields: &[&str]) -> Result<()> {
        let missing = |seen: &[String]| fields.iter().find(|&it| !seen.iter().any(|own| own == it));
        let seen = self.own_fields(|seen| missing(seen).is_none())?;
        missing(&seen).map_or(Ok(()), |name| Err(unknown(name, &seen)))
    }

    pub(super) fn lines(self) -> impl Iterator<Item = Numbered> + Send + 'a {
        self.read_ahead.into_iter().chain(self.rest)
    }
}

impl From<Input> for Sets<'_> {
    fn from(set: Input) -> Self {
        Self::new([Ok(set)].into_iter())
    }
}
