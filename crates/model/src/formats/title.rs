//! The one kind of line that a reader may pass over, apart from comments.
//!
//! Whatever fails to parse might be a board with a slip in it, so a title must look like one: it has
//! a word, and nothing in it looks like a row.

use super::Input;
use super::lines::excerpt;
use crate::sort;

/// The advice for a line that is neither data nor a title.
pub(super) const ADVICE: &str = "if it is a title, put `// name:` before it";

pub(super) fn is_title(line: &str) -> bool {
    let has_company = parts(line).count() > 1;
    let mut words = line.split(|c: char| !c.is_alphabetic());
    words.any(|word| is_word(word, has_company)) && !looks_like_data(line)
}

fn parts(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';']).filter(|part| !part.is_empty())
}

fn looks_like_data(line: &str) -> bool {
    let parts: Vec<&str> = parts(line).collect();
    let is_cell = |part: &&str| matches!(part.as_bytes(), [b'.' | b'_' | b'0'..=b'9' | b'A'..=b'z'] | b"10" | b"-1");
    // Colours by name, as in `Red,Blue` or `Red Blue Red`.
    let is_in_columns =
        line.replace(", ", " ").split([',', ';', '\t']).filter(|it| !it.trim().is_empty()).count()
            > 1;
    let is_repeated =
        |at: usize| parts[at].starts_with(char::is_uppercase) && parts[..at].contains(&parts[at]);
    line.contains(['|', '{', '}'])
        || line.contains("[[")
        || is_in_columns
        || (0..parts.len()).any(is_repeated)
        || parts.windows(3).any(|three| three.iter().all(is_cell))
        || parts.iter().any(|part| is_drawn(part, parts.len() == 1))
        || line.split(|c: char| !c.is_ascii_alphanumeric()).any(is_full_row)
}

/// `RRGB`, `aab` or `22122`.
fn is_full_row(part: &str) -> bool {
    let is_in = |alphabet: &str| part.chars().all(|c| alphabet.contains(c));
    let repeats = part.char_indices().any(|(at, c)| part[..at].contains(c));
    part.len() >= 5 && is_in("0123456789")
        || part.len() >= 3
            && repeats
            && ["RGBYMCOPW", "ABCDEFX", "rgby", "abcx"].into_iter().any(is_in)
}

/// Whether a comment may be a row with `#` for its stones or its walls: `#,,1,`, `#1..2` or `#RRG#`.
pub(super) fn is_row_of_hashes(line: &str) -> bool {
    let Some(inner) = line.strip_prefix('#').filter(|inner| !inner.starts_with(' ')) else {
        return false;
    };
    let is_cell = |c: char| c.is_ascii_digit() || c.is_ascii_uppercase() || "#.,;\t".contains(c);
    let has_gap = inner.len() > 2 && inner.contains(['.', ',', ';', '\t']);
    let is_walled = inner.ends_with('#') && inner.contains(|c| c != '#');
    inner.chars().all(is_cell) && (has_gap || is_walled)
}

pub(super) const COMMENT_OR_ROW: &str = "this may be a comment or a row";

/// `Level`, `level` or `LEVEL` beside something else, or `第一关`; not `AAB`, `abab` or `红红绿`.
fn is_word(letters: &str, has_company: bool) -> bool {
    let letters: Vec<char> = letters.chars().collect();
    let mut different: Vec<char> = letters.iter().flat_map(|it| it.to_lowercase()).collect();
    sort::by(&mut different, Ord::cmp);
    different.dedup();
    let has_no_case = |letter: &char| !letter.is_lowercase() && !letter.is_uppercase();
    match &letters[..] {
        [first, second, third, ..] if first.is_uppercase() && second.is_lowercase() => {
            third.is_lowercase() && (has_company || different.len() >= 3)
        }
        [_, _, ..] if letters.iter().all(has_no_case) => different.len() == letters.len(),
        _ => has_company && letters.len() >= 4 && different.len() >= 3,
    }
}

/// Cells with a mark for an empty one among them, as in `AA.A.` or `B__`.
fn is_drawn(part: &str, is_whole_line: bool) -> bool {
    let is_cell = |c: char| matches!(c, '1'..='9' | 'A'..='Z' | '.' | '_');
    let has_gap = part.strip_suffix('.').unwrap_or(part).contains(['.', '_']);
    has_gap
        && part.chars().all(|c| is_cell(c) || is_whole_line && c.is_ascii_lowercase())
        && part.len() > 3
}

pub(super) fn title_or_row(line: &str) -> String {
    format!("{} may be a title or a mistyped row; {ADVICE}", excerpt(line))
}

/// The titles and names above a board.
#[derive(Default)]
pub(super) struct Heading {
    /// The latest title, and its line.
    title: Option<(u64, String)>,
    given_name: Option<String>,
    pub(super) titles: usize,
}

impl Heading {
    /// Takes the current line if it is a title, and notes the name if it is a `// name:` comment.
    pub(super) fn takes(&mut self, input: &Input) -> bool {
        let typed = input.typed_line();
        if typed.is_empty() {
            let comment = input.line().trim_start_matches(['/', '#', ' ']).split_once(':');
            let name = comment.filter(|(key, _)| key.trim().eq_ignore_ascii_case("name"));
            self.given_name = name.map(|(_, name)| name.trim().into()).or(self.given_name.take());
            return false;
        }
        // The name keeps its own letters, and `Level #3` its number.
        let title = input.line().split(" //").next().unwrap_or_default();
        let is_title = is_title(&typed);
        if is_title {
            let title = title.trim_matches([',', ';', '"', ' ', '\t']);
            (self.title, self.titles) = (Some((input.number(), title.into())), self.titles + 1);
        }
        is_title
    }

    pub(super) fn name(self) -> Option<String> {
        self.given_name.or(self.title.map(|(_, title)| title)).filter(|name| !name.is_empty())
    }

    /// The line and the complaint, if the input ended below a title.
    pub(super) fn dangling(&self) -> Option<(u64, String)> {
        let (line, title) = self.title.as_ref()?;
        Some((*line, format!("expected a board, found {}", excerpt(title))))
    }

    /// The line and the complaint, if the title stands right above a grid that starts on line `top`,
    /// and has at most one symbol that the grid lacks, or a part that could be one of its rows.
    pub(super) fn doubt(
        &self,
        top: u64,
        width: usize,
        is_used: impl Fn(char) -> bool,
    ) -> Option<(u64, String)> {
        let (line, title) = self.title.as_ref().filter(|(line, _)| line + 1 == top)?;
        let foreign = |text: &str| {
            text.chars()
                .filter(|&c| c.is_alphanumeric() && !is_used(c.to_ascii_uppercase()))
                .count()
        };
        let mut parts = title.split(|c: char| !c.is_alphanumeric());
        let may_be_row = foreign(title) < 2
            || parts.any(|part| width > 2 && part.len() == width && foreign(part) == 0);
        may_be_row.then(|| (*line, title_or_row(title)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_looks_like_one_and_no_row_does() {
        let titles = "Level 1/level 12/LEVEL 3: the gate/Twins/My first level./第一关/关卡 7/Début/\
                      Уровень 2/Case #4:/Exported 2024-01-05/Map v1.2/Too easy?/World 2 - 3/Boss room/BOSS FIGHT/Up, up and away";
        titles.split('/').for_each(|line| assert!(is_title(line), "{line}"));
        let rows = "A/AAB/abab/BAA__/B____/| B | A |/A B A/AAB BA/Aab.b/Aabab/红红绿/ААВ/1?../12/-----/\
                    Row 1: AA.A./Level 1: 1 0 1 0 0/l 1 0/RXXB/\u{fffd}\u{fffd}/\
                    RRGB <- top/Level 1: RRGB/Level 1: 22122/Red,Blue/Red Blue Red/Twins [[1],[1]]/rrgb (top)";
        rows.split('/').for_each(|line| assert!(!is_title(line), "{line}"));
    }
}
