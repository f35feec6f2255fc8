//! Certified puzzles, fast solvers and differential fuzzing for two falling-block games: Mayan
//! (NOIP 2011, Luogu P1312) and Same Game (POJ 1027).
//!
//! The fast side is never trusted. A naive side, which shares no rule code with it, checks it
//! certificate by certificate in [`verify`], and move by move in [`fuzzing`].
//!
//! | Side | Modules |
//! |---|---|
//! | Plain data | [`model`], [`formats`] |
//! | Naive | [`mod@reference`], [`verify`] |
//! | Fast | [`engine`], [`solve`], [`generate`] |
//! | Built on both | [`report`], [`pages`], [`calls`], [`fuzzing`], `contest` |
//!
//! ```
//! use tilefall::Resources;
//! use tilefall::generate::{MayanRecipe, Plan, generate};
//! use tilefall::verify::{self, Options, Verdict};
//!
//! let resources = Resources::default();
//! let plan = Plan::new(MayanRecipe::new(4), 42).with_count(5);
//! generate(&plan, &resources, |puzzle| {
//!     assert_eq!(verify::check(&puzzle, &Options::default(), &resources), Verdict::Verified);
//!     println!("{puzzle}");
//!     Ok(())
//! })?;
//! # Ok::<(), tilefall::Error>(())
//! ```
//!
//! With `default-features = false` the command line's dependencies are not built. The feature
//! `contest` adds test data, judge packages, stress runs and grading back.

#![warn(missing_docs)]

// The command line uses the library by its name, as any program does.
#[cfg(feature = "cli")]
extern crate self as tilefall;

// It is here, and not in the binary, so that the Python package has it too.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use tilefall_model::host::{Host, Pool};
pub use tilefall_model::{Error, Limits, OutOfBudget, Result};
pub use tilefall_solver::{Backend, Resources};

/// Boards, moves and certificates: plain data, validated once.
pub mod model {
    pub use tilefall_model::{
        Certificate, FORMAT, Game, Id, Level, LineError, MayanCertificate, Origin, Piles,
        SameCertificate, Span, UserFields,
    };

    /// Mayan boards and moves. `(0, 0)` is the bottom left.
    pub mod mayan {
        pub use tilefall_model::mayan::{
            Answer, Board, Heading, MAX_COLORS, MAX_MOVES, Move, Puzzle, Rules, STONE, Variant,
        };
    }

    /// Same Game boards and results. Rows and columns count from 1 at the bottom left.
    pub mod same {
        pub use tilefall_model::same::{
            Board, CLEAR_BONUS, Cell, Cluster, Formula, GreedyResult, LETTERS, MAX_COLORS, Penalty,
            Playthrough, Scoring, Size,
        };
    }
}

/// Reading users' text, and writing results.
pub mod formats {
    pub use tilefall_files::open;
    pub use tilefall_model::formats::{Input, LevelReader, Located, MayanReader, SetReader, Sink};

    /// Same Game's text forms: contest files, plain grids, Tatham's game IDs and transcripts.
    pub mod same {
        pub use tilefall_model::formats::same::{Entry, Judge, SameReader, game_id, transcript};
    }
}

/// Both games cell by cell, in the shape of the editorials' programs.
pub mod reference {
    /// Mayan on a plain grid of any size, searched by brute force.
    ///
    /// ```
    /// use tilefall::model::mayan::Rules;
    /// use tilefall::reference;
    ///
    /// let puzzle = "1  1 0  1 0  0  1 0  0".parse()?;
    /// let answer = reference::mayan::solve(&puzzle, Rules::Contest, 1000)?;
    /// assert_eq!(answer.to_string(), "3 0 -1\n");
    /// # Ok::<(), tilefall::Error>(())
    /// ```
    pub mod mayan {
        pub use tilefall_checker::reference::mayan::{
            count_solutions, distinct_moves, play, solve,
        };
    }

    /// Same Game on columns that shrink as their balls go.
    ///
    /// ```
    /// use tilefall::model::same::Board;
    /// use tilefall::reference;
    ///
    /// let board = Board::from_rows(&["RGG",
    ///                                "RRG"])?;
    /// assert_eq!(reference::same::greedy(&board).score, 1 + 1 + 1000);
    /// # Ok::<(), tilefall::Error>(())
    /// ```
    pub mod same {
        pub use tilefall_checker::reference::same::{clusters, greedy, greedy_under, play, replay};
    }
}

/// The certificate checker. It uses the reference rules and nothing of the engine or the solver.
///
/// ```
/// use tilefall::Limits;
/// use tilefall::verify::{self, Options, Verdict};
///
/// let line = r#"{"format":1,"game":"mayan","id":"m0","board":[[1],[1],[],[1],[]],
///                "moves":1,"solution":[[3,0,-1]],"solutions":1}"#;
/// let verdict = verify::check(&line.parse()?, &Options::default(), &Limits::default());
/// assert!(matches!(verdict, Verdict::Refuted(why) if why.contains("id")));
/// # Ok::<(), tilefall::model::LineError>(())
/// ```
pub mod verify {
    pub use tilefall_checker::verify::{Finding, Options, Summary, Verdict, check, check_set};
}

/// The rules on bitboards.
pub mod engine {
    /// Mayan on four bit planes.
    ///
    /// ```
    /// use tilefall::model::mayan::Board;
    /// use tilefall::{Backend, engine};
    ///
    /// let board = Board::new(&[&[1][..], &[1], &[], &[1], &[]])?;
    /// let after = engine::mayan::play(Backend::best(), &board, "3 0 -1".parse()?);
    /// assert!(after.is_some_and(|board| board.is_empty()));
    /// # Ok::<(), tilefall::Error>(())
    /// ```
    pub mod mayan {
        pub use tilefall_solver::engine::mayan::{distinct_moves, play};
    }

    /// Same Game on bitboards, with flood fill by shift and mask.
    ///
    /// ```
    /// use tilefall::model::same::Board;
    /// use tilefall::{Backend, engine};
    ///
    /// let board = Board::from_rows(&["RGG",
    ///                                "RRG"])?;
    /// assert_eq!(engine::same::greedy(Backend::best(), &board).score, 1002);
    /// # Ok::<(), tilefall::Error>(())
    /// ```
    pub mod same {
        pub use tilefall_solver::engine::same::{clusters, greedy, greedy_under, play};
    }
}

/// The fast searches.
pub mod solve {
    /// The Mayan solver.
    ///
    /// ```
    /// use tilefall::Resources;
    /// use tilefall::model::mayan::Rules;
    /// use tilefall::solve::mayan::Solver;
    ///
    /// let puzzle = "3  1 0  2 1 0  2 3 4 0  3 1 0  2 4 3 4 0".parse()?;
    /// let mut solver = Solver::new(&Resources::default());
    /// assert_eq!(solver.solve(&puzzle, Rules::Contest)?.to_string(), "2 1 1\n3 1 1\n3 0 1\n");
    /// assert_eq!(solver.analyze(&puzzle)?.map(|analysis| analysis.puzzle.moves()), Some(3));
    /// # Ok::<(), tilefall::Error>(())
    /// ```
    pub mod mayan {
        pub use tilefall_levels::certify::mayan::{
            Certified, Shortfall, certify_levels, solve_each,
        };
        pub use tilefall_solver::mayan::{Analysis, Solver};
    }

    /// Same Game play: the best play found, and proven optima.
    pub mod same {
        pub use tilefall_levels::certify::same::certify_each;
        pub use tilefall_levels::certify::{Attempt, Renewed, improve, optimize};
        pub use tilefall_solver::same::{Budget, Effort, Optimum, certify, exact, par};
    }
}

/// Seeded puzzle sets.
///
/// Candidate i draws from stream i of the seed, and whether it is accepted depends on its board
/// alone. So a [`Plan`](generate::Plan) yields the same puzzles on any number of threads, back end and platform.
///
/// ```
/// use tilefall::Resources;
/// use tilefall::generate::{MayanRecipe, Plan, generate};
///
/// let plan = Plan::new(MayanRecipe::new(3), 42).with_count(10);
/// let mut puzzles = Vec::new();
/// generate(&plan, &Resources::default(), |puzzle| Ok(puzzles.push(puzzle)))?;
/// assert_eq!(puzzles.len(), 10);
/// # Ok::<(), tilefall::Error>(())
/// ```
pub mod generate {
    pub use tilefall_levels::generate::{
        Draft, Ending, Filter, GENERATOR, Goal, Hunt, MayanRecipe, Outcome, Plan, PlanFile,
        Progress, Recipe, Repaired, SameRecipe, Strategy, Style, Suggestion, Suggestions, generate,
        hunt, repair_around, repair_each, suggest,
    };
}

/// Difficulty figures: a CSV row a puzzle, a summary, an HTML page, and censuses of random boards.
///
/// ```
/// use tilefall::Resources;
/// use tilefall::formats::Input;
/// use tilefall::report::{self, Options};
///
/// let set = r#"{"format":1,"game":"mayan","id":"m626a3ed2150dd8e1f3d0","board":[[1],[1],[],[1],[]],"moves":1,"solution":[[3,0,-1]],"solutions":1}"#;
/// report::each_row(Input::from_text(set), &Options::default(), &Resources::default(), |line| {
///     let row = line.value.expect("the claims are true");
///     assert_eq!(row.number("first_moves"), Some(3.0));
///     Ok(())
/// })?;
/// # Ok::<(), tilefall::Error>(())
/// ```
pub mod report {
    pub use tilefall_levels::report::{
        COLUMNS, Column, Condition, Conditions, Findings, Header, Kind, MayanCensus, NoRow,
        Options, PLAYTEST_COLUMNS, Playtest, Row, SameCensus, Selection, Sets, SortKey, Summary,
        TIERS, Table, Value, each_row,
    };
    pub use tilefall_pages::Page;
}

/// A pack for people: a game that runs in a browser, a booklet to print, and pictures.
///
/// ```
/// use tilefall::Resources;
/// use tilefall::formats::Input;
/// use tilefall::pages::Pack;
///
/// let set = r#"{"format":1,"game":"mayan","id":"m626a3ed2150dd8e1f3d0","board":[[1],[1],[],[1],[]],"moves":1,"solution":[[3,0,-1]],"solutions":1}"#;
/// let pack = Pack::read("First steps", Input::from_text(set), &Resources::default())?;
/// assert!(pack.pictures().all(|picture| picture.starts_with("<svg")));
/// # Ok::<(), tilefall::Error>(())
/// ```
pub mod pages {
    pub use tilefall_pages::Pack;
}

/// Everything by name, on JSON: what the studio and the Python and JavaScript packages are built on.
///
/// ```
/// use tilefall::Resources;
///
/// let (arguments, mut hint) = (r#"{"level":{"board":[[1],[1],[],[1],[]]},"moves":1}"#, String::new());
/// tilefall::calls::call("hint", arguments, &Resources::default(), |result| {
///     hint = result.into();
///     true
/// })?;
/// assert_eq!(hint, "[3,0,-1]");
/// # Ok::<(), tilefall::calls::Failure>(())
/// ```
pub mod calls {
    pub use tilefall_calls::{Failure, Generation, call};
}

/// Your own engine against the reference. [`check_mayan`](fuzzing::check_mayan) and
/// [`check_same`](fuzzing::check_same) turn any bytes into a case, so each is a whole fuzz target.
pub mod fuzzing {
    pub use tilefall_fuzzing::{
        MayanEngine, Mismatch, SameEngine, check_mayan, check_mayan_board, check_same,
        check_same_board,
    };

    /// Fuzzing an engine in any language, which answers one JSON line with another.
    ///
    /// ```no_run
    /// use tilefall::Resources;
    /// use tilefall::fuzzing::protocol::{Boards, Fuzz, Program};
    /// use tilefall::model::mayan::Variant;
    ///
    /// let mut fuzz = Fuzz::new(Boards::mayan(Variant::PANEL, 6, 0.into())?, 42);
    /// fuzz.cases = Some(10_000);
    /// let outcome = fuzz.run(&Program::new(["python3", "adapter.py"]), &Resources::default())?;
    /// match outcome.finding {
    ///     Some(finding) => println!("{finding}"),
    ///     None => println!("{}", outcome.coverage),
    /// }
    /// # Ok::<(), tilefall::Error>(())
    /// ```
    #[cfg(feature = "contest")]
    pub mod protocol {
        pub use tilefall_fuzzing::protocol::{
            Boards, Closing, Coverage, Finding, Fuzz, Outcome, Program,
        };
    }
}

/// Test data that catches wrong programs, judge packages, stress runs and grading.
///
/// ```
/// use tilefall::Resources;
/// use tilefall::contest::Suite;
/// use tilefall::model::Game;
///
/// let suite = Suite::generate(Game::Same, 5, 42, &Resources::default())?;
/// assert!(suite.cases().iter().all(|case| case.answer.starts_with("Game 1:")));
/// # Ok::<(), tilefall::Error>(())
/// ```
#[cfg(feature = "contest")]
pub mod contest {
    pub use tilefall_judge::{
        Case, Destination, Failure, Findings, Format, Grade, Grader, Limits, Package, Program,
        RuleSet, Stress, Submissions, Suite, Tests, Toolchain, Verdict,
    };
}
