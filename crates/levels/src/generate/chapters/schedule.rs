//! Where each lesson goes, and what every other seat must practise or do without.

use std::collections::VecDeque;

use tilefall_model::Result;
use tilefall_solver::mayan::Themes;

use super::chapter::Chapter;
use super::pin::Pin;
use crate::generate::campaign::Seat;
use crate::generate::themes::{demanded_and_forbidden, implied_by, name, theme};

/// However long a chapter is, its next lesson comes after so many levels.
const WIDEST_SPACING: usize = 5;

/// What the player has been taught so far.
#[derive(Default)]
struct Course {
    /// What the whole plan introduces, and what of it is still to come.
    listed: Themes,
    withheld: Themes,
    unpractised: VecDeque<Themes>,
    /// Themes to practise a second time, if a seat is free before the next lesson.
    to_revisit: Themes,
}

/// Gives each chapter its seats, and each lesson its place.
pub(super) fn seat(chapters: &mut [Chapter]) -> Result<()> {
    let mut course = Course::default();
    for lesson in chapters.iter().flat_map(|chapter| &chapter.lessons).rev() {
        let (theme, later) = (lesson.value.theme, course.withheld);
        if later & theme != 0 {
            return Err(lesson.error(format!("`{}` is introduced again further on", name(theme))));
        }
        if later & implied_by(theme) != 0 {
            let (theme, basis) = (name(theme), name(later & implied_by(theme)));
            return Err(lesson.error(format!(
                "a level that needs `{theme}` needs `{basis}` too; introduce `{basis}` first"
            )));
        }
        course.withheld |= theme;
    }
    course.listed = course.withheld;
    let pins: Vec<&Pin> = chapters.iter().flat_map(|chapter| &chapter.pins).collect();
    let ids: Vec<_> = pins.iter().map(|pin| pin.level.value.puzzle.board_id()).collect();
    for (at, Pin { level }) in pins.iter().enumerate() {
        let twin = (0..at)
            .find(|&it| ids[it] == ids[at] || pins[it].level.value.place == level.value.place);
        if let Some(twin) = twin {
            let (first, second) = (pins[twin].level.value.place + 1, level.value.place + 1);
            return Err(level.error(if first == second {
                format!("two pins have the same place, level {first} of the campaign")
            } else {
                format!("one board is pinned twice, as levels {first} and {second} of the campaign")
            }));
        }
    }
    chapters.iter_mut().try_for_each(|chapter| course.go_through(chapter))?;
    chapters.iter().try_for_each(check_conditions)
}

/// Refuses a `where` that contradicts the order of the lessons.
fn check_conditions(chapter: &Chapter) -> Result<()> {
    let [demanded, forbidden] = demanded_and_forbidden(&chapter.plan.filter);
    for seat in &chapter.seats {
        let banned = (seat.introduces | implied_by(seat.introduces)) & forbidden;
        let cause = match (banned, seat.withheld & demanded) {
            (0, 0) => continue,
            (0, early) => format!("asks for `{}` before it is introduced", name(early)),
            _ => format!("forbids `{}`, which one of its lessons needs", name(banned)),
        };
        return Err(chapter.name.error(format!("the chapter's `where` {cause}")));
    }
    Ok(())
}

impl Course {
    fn go_through(&mut self, chapter: &mut Chapter) -> Result<()> {
        let Chapter { places, lessons, pins, seats, name: start, plan, .. } = chapter;
        let themes: Vec<Themes> = lessons.iter().map(|lesson| lesson.value.theme).collect();
        let free = places.len() - pins.len();
        let lead_in = themes.first().map_or(0, |&first| self.lead_in(first, places.start));
        // Levels that must all need the theme cannot lead up to it.
        let may_wait = demanded_and_forbidden(&plan.filter)[0] & self.withheld == 0;
        let lead_in = if may_wait { lead_in } else { 0 }.min(free.saturating_sub(2 * themes.len()));
        let spacing = ((free - lead_in) / themes.len().max(1)).clamp(1, WIDEST_SPACING);
        let (mut next, mut due_from, mut pins) = (0, lead_in, &pins[..]);
        for place in places.clone() {
            let due = themes.get(next).copied().unwrap_or(0);
            let is_lesson = if let [Pin { level }, later @ ..] = pins
                && level.value.place == place
            {
                pins = later;
                let early = level.value.needs & self.withheld & !due;
                if early != 0 {
                    return Err(level.error(format!(
                        "the pinned level needs `{}`, which cannot be introduced before it; pin it \
                         later, or introduce that sooner",
                        name(early)
                    )));
                }
                level.value.needs & due != 0
            } else {
                // A lesson cannot wait if those that a pin or the chapter's end needs would not fit.
                let free_before = |end: usize, pinned: usize| end - place - pinned;
                let is_urgent = free_before(places.end, pins.len()) <= themes.len() - next
                    || pins.iter().enumerate().any(|(pinned, pin)| {
                        next + free_before(pin.level.value.place, pinned)
                            <= lessons_before(pin, &themes)
                    });
                let is_lesson = due != 0
                    && (seats.len() >= due_from || is_urgent)
                    && !pins.iter().any(|pin| own_lesson(pin) == due);
                let seat = self.seat(place, if is_lesson { due } else { 0 });
                if forbids_every_move(seat.withheld) {
                    return Err(start.error(
                        "every move is a `push` or a `swap`, so the first level must introduce one of them",
                    ));
                }
                seats.push(seat);
                is_lesson
            };
            if is_lesson {
                (lessons[next].value.place, next, due_from) =
                    (place, next + 1, seats.len() + spacing - 1);
                (self.withheld, self.to_revisit) = (self.withheld & !due, 0);
                self.unpractised.push_back(due);
            }
        }
        self.to_revisit = 0;
        lessons.get(next).map_or(Ok(()), |lesson| {
            let theme = name(lesson.value.theme);
            Err(lesson.error(format!(
                "the chapter has no level left to introduce `{theme}`; raise its `count`"
            )))
        })
    }

    /// The levels to put before a chapter's first lesson, so that only its own theme is new in it.
    fn lead_in(&self, first: Themes, place: usize) -> usize {
        match place {
            _ if first == theme("push") || forbids_every_move(self.withheld) => 0,
            0 => 2,
            _ => usize::from(implied_by(first) & !self.listed != 0),
        }
    }

    fn seat(&mut self, place: usize, introduces: Themes) -> Seat {
        let mut seat =
            Seat { place, introduces, withheld: self.withheld & !introduces, ..Seat::default() };
        if introduces == 0 {
            let first = self.unpractised.pop_front();
            (seat.practises, seat.is_second_practice) =
                (first.unwrap_or(self.to_revisit), first.is_none());
            self.to_revisit = first.unwrap_or(0);
        }
        seat
    }
}

fn forbids_every_move(withheld: Themes) -> bool {
    withheld & theme("push") != 0 && withheld & theme("swap") != 0
}

/// The theme that a pinned level needs and says that it `introduces`.
fn own_lesson(Pin { level }: &Pin) -> Themes {
    let claimed = level.value.puzzle.user_fields().text("introduces");
    claimed.map_or(0, |name| theme(&name)) & level.value.needs
}

/// How many of the chapter's lessons should come before a pin.
fn lessons_before(pin: &Pin, themes: &[Themes]) -> usize {
    let last = themes.iter().rposition(|theme| theme & pin.level.value.needs != 0);
    last.map_or(0, |last| last + usize::from(themes[last] != own_lesson(pin)))
}
