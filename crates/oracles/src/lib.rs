//! tilefall's checks of its own fast side against the reference, one module a target.
//!
//! A [`Target`] turns any bytes into a case and compares both sides on it. It knows nothing of
//! libFuzzer, so the same code serves fuzzing, corpus replay and property tests.

mod engines;
mod generator;
mod level_figures;
mod mayan_deep;
mod mayan_ending;
mod mayan_figures;
mod mayan_moves;
mod mayan_pruning;
mod mayan_solver;
mod parsers;
mod path;
mod reach;
mod same_greedy;
mod same_moves;
mod same_samples;
mod same_solver;
mod setup;
mod tallies;
mod verifier;

pub use engines::Engine;
pub use reach::Reach;
use tilefall_fuzzing::Mismatch;
use tilefall_fuzzing::cases::Choices;

type Oracle = fn(&mut Choices, &mut Reach) -> Result<(), Mismatch>;

/// One kind of case, with the comparison that is made on it.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    name: &'static str,
    oracle: Oracle,
}

impl Target {
    /// Every target.
    pub const ALL: &[Self] = &[
        Self { name: "mayan_moves", oracle: mayan_moves::check },
        Self { name: "mayan_solver", oracle: mayan_solver::check },
        Self { name: "mayan_pruning", oracle: mayan_pruning::check },
        Self { name: "mayan_deep", oracle: mayan_deep::check },
        Self { name: "same_moves", oracle: same_moves::check },
        Self { name: "same_greedy", oracle: same_greedy::check },
        Self { name: "same_solver", oracle: same_solver::check },
        Self { name: "generator", oracle: generator::check },
        Self { name: "verifier", oracle: verifier::check },
        Self { name: "parsers", oracle: parsers::check },
    ];

    /// The target with this name, in any letter case.
    pub const fn named(name: &str) -> Option<Self> {
        let mut targets = Self::ALL;
        while let [target, rest @ ..] = targets {
            if target.name.eq_ignore_ascii_case(name) {
                return Some(*target);
            }
            targets = rest;
        }
        None
    }

    /// Its name in `fuzz/` and `corpora/fuzz/`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Decodes `bytes` and checks the case, counting in `reach` what it exercised.
    pub fn check(self, bytes: &[u8], reach: &mut Reach) -> Result<(), Mismatch> {
        reach.note("cases");
        (self.oracle)(&mut Choices::new(bytes), reach)
    }
}
