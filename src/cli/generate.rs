use std::path::PathBuf;

use tilefall::formats::LevelReader;
use tilefall::generate::{Ending, MayanRecipe, Plan, Recipe, SameRecipe, Strategy, Style};
use tilefall::model::same::Penalty;
use tilefall::model::{self, Span};
use tilefall::{Resources, Result};
use tilefall_files::{Output, open_within};
use tilefall_levels::generate::options::Sizes;
use tilefall_model::formats::plural;

use super::common::{
    Exclude, ScoringOptions, Seed, Status, VariantOptions, Where, catch_interrupt, choice, note,
    open_set, progress_beside,
};
use crate::cli::sets::{Advance, unfinished_seed, write_set};

/// Make a seeded set of certified puzzles
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tilefall generate mayan --moves 5 --count 1000 --seed 42 -o puzzles.jsonl\n  \
                  tilefall generate --plan campaign.toml --seed 1 -o campaign.jsonl",
    arg_required_else_help = true,
    subcommand_negates_reqs = true
)]
pub struct Args {
    #[command(subcommand)]
    game: Option<Game>,
    #[command(flatten)]
    plan: super::plan::Args,
}

#[derive(clap::Subcommand)]
enum Game {
    /// Mayan puzzles that take exactly N moves
    #[command(
        after_help = "Examples:\n  tilefall generate mayan --moves 5 --count 1000 --seed 42 -o puzzles.jsonl\n  \
                            tilefall generate mayan --variant move-the-box --moves 4 --count 100 -o box.jsonl\n  \
                            tilefall generate mayan --moves 1..5 --style crafted --rising --count 150 -o campaign.jsonl"
    )]
    Mayan(Mayan),
    /// Same Game boards
    #[command(
        after_help = "Examples:\n  tilefall generate same --count 100 --seed 42 --clearable -o boards.jsonl\n  \
                            tilefall generate same --count 20 --clearable --gap 3000..9000 -o traps.jsonl\n  \
                            tilefall generate same --size 5x5..15x10 --style crafted --rising --count 100 -o campaign.jsonl"
    )]
    Same(Same),
}

#[derive(clap::Args)]
struct Mayan {
    /// Length of the shortest solution, or a range of lengths
    #[arg(long, value_name = "N|A..B", required_unless_present = "like")]
    moves: Option<Span<usize>>,
    /// What the puzzles are like to play
    #[arg(long, value_parser = choice::<Style>(), default_value_t)]
    style: Style,
    /// Number of blocks, from 3 to a full board [default: suits the moves and the size]
    #[arg(long, value_name = "A..B")]
    blocks: Option<Span<usize>>,
    /// Number of colours, within 1..10 [default: suits the blocks]
    #[arg(long, value_name = "A..B")]
    colors: Option<Span<usize>>,
    /// Where boards come from
    #[arg(long, value_parser = choice::<Strategy>(), default_value_t)]
    strategy: Strategy,
    /// Number of solutions; 1 gives puzzles with a unique one
    #[arg(long, value_name = "A..B")]
    solutions: Option<Span<u64>>,
    /// Range of difficulty_bits
    #[arg(long, value_name = "A..B")]
    difficulty: Option<Span<f64>>,
    /// Rise evenly from the first puzzle to the last: in rating, or through --difficulty
    #[arg(long)]
    rising: bool,
    #[command(flatten)]
    variant: VariantOptions,
    /// Number of stones, which move and fall but are in no run and need not go
    #[arg(long, value_name = "A..B")]
    stones: Option<Span<usize>>,
    /// The heights of the columns, such as 1,3,4,3,1; fewer than the board has stand in its middle
    #[arg(long, value_name = "HEIGHTS", value_delimiter = ',', action = clap::ArgAction::Set)]
    outline: Option<Vec<usize>>,
    /// New puzzles near the piles of this set, of its variant and by default its lengths
    #[arg(long, value_name = "SET")]
    like: Option<PathBuf>,
    #[command(flatten)]
    order: Order,
}

#[derive(clap::Args)]
struct Same {
    /// Width and height, or a range such as 5x5..15x10
    #[arg(long, value_name = "WxH[..WxH]", default_value = "15x10")]
    size: Sizes,
    /// Number of colours, 2 to 9
    #[arg(long, value_name = "K", default_value_t = 3)]
    colors: usize,
    /// Only boards that come with a game that empties them
    #[arg(long)]
    clearable: bool,
    /// What the boards are like to play
    #[arg(long, value_parser = choice::<Style>(), default_value_t)]
    style: Style,
    /// Rise evenly in rating, from the smallest size to the largest
    #[arg(long)]
    rising: bool,
    /// What balls left at the end cost
    #[arg(long, value_parser = choice::<Penalty>(), default_value_t)]
    penalty: Penalty,
    #[command(flatten)]
    scoring: ScoringOptions,
    /// Attach the best game that trying this many moves finds [default with --gap or --style crafted: 200000; in a crafted campaign, the cells squared]
    #[arg(long, value_name = "WORK")]
    par: Option<u64>,
    /// Range of that game's score minus the score of greedy play
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    gap: Option<Span<i64>>,
    #[command(flatten)]
    order: Order,
}

#[derive(clap::Args)]
struct Order {
    /// Number of puzzles
    #[arg(long, value_name = "C", required_unless_present = "candidates")]
    count: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    /// The set to write [default: standard output]
    #[arg(short, long, value_name = "SET")]
    output: Option<PathBuf>,
    #[command(flatten)]
    conditions: Where,
    #[command(flatten)]
    exclude: Exclude,
    /// First candidate of a slice, for `merge`
    #[arg(long, value_name = "I", default_value_t = 0)]
    start: u64,
    /// Number of candidates in the slice
    #[arg(long, value_name = "K")]
    candidates: Option<u64>,
    /// Go on from SET.partial, if there is one
    #[arg(long, requires = "output")]
    resume: bool,
}

impl Args {
    pub fn run(self, resources: &Resources) -> Result<Status> {
        let Some(game) = self.game else { return self.plan.run(resources) };
        self.plan.check_unused()?;
        match game {
            Game::Mayan(args) => {
                Output::check_apart(args.order.output.iter().chain(&args.like))?;
                let (variant, least) = (args.variant.get(), args.moves.map(Span::min));
                let read = |set: PathBuf| -> Result<_> {
                    let levels = LevelReader::new(open_within(&set, resources)?, variant, least);
                    levels.map(|level| Ok(*level?.value.puzzle())).collect()
                };
                let like = args.like.map(read).transpose()?;
                let mut recipe = MayanRecipe::of_order(args.moves, variant, like)?;
                (recipe.style, recipe.outline, recipe.stones) =
                    (args.style, args.outline, args.stones);
                (recipe.blocks, recipe.colors, recipe.strategy) =
                    (args.blocks, args.colors, args.strategy);
                (recipe.solutions, recipe.difficulty, recipe.rising) =
                    (args.solutions, args.difficulty, args.rising);
                args.order.write(recipe.into(), resources)
            }
            Game::Same(args) => {
                let mut recipe = SameRecipe::default();
                (recipe.size, recipe.largest_size) = (args.size.0, Some(args.size.1));
                (recipe.colors, recipe.clearable) = (args.colors, args.clearable);
                (recipe.style, recipe.rising) = (args.style, args.rising);
                (recipe.par, recipe.gap, recipe.scoring) =
                    (args.par, args.gap, args.scoring.over(args.penalty));
                args.order.write(recipe.into(), resources)
            }
        }
    }
}

impl Order {
    fn write(self, recipe: Recipe, resources: &Resources) -> Result<Status> {
        let resumed = self.output.as_deref().filter(|_| self.resume).and_then(unfinished_seed);
        let is_mayan = matches!(recipe, Recipe::Mayan(_));
        let game = if is_mayan { model::Game::Mayan } else { model::Game::Same };
        let filter = self.conditions.get(None).filter(game)?;
        let mut plan = Plan::new(recipe, self.seed.or(resumed));
        (plan.filter, plan.exclude) = (filter, self.exclude.read(self.output.as_ref(), resources)?);
        (plan.count, plan.start, plan.candidates) = (self.count, self.start, self.candidates);
        catch_interrupt(resources);
        let (path, unit) =
            (self.output.as_deref(), if self.count.is_some() { "puzzles" } else { "candidates" });
        plan.check()?;
        if !self.resume {
            // This says where an earlier run goes now, and not at the end of the night.
            open_set(path)?;
        }
        let bar = progress_beside(path, self.count.or(self.candidates), unit);
        let (outcome, partial) =
            write_set(&plan, path, self.resume, resources, |advance| match advance {
                Advance::Campaign(progress) => super::plan::show(&bar, progress),
                Advance::Run { puzzles, candidates } => {
                    bar.set_position(if self.count.is_some() { puzzles } else { candidates });
                    bar.set_message(format!("({candidates} candidates tried, {puzzles} accepted)"));
                }
            })?;
        drop(bar);
        let (puzzles, can_resume) =
            (plural(outcome.puzzles, "puzzle"), matches!(outcome.ending, Ending::OutOfBudget(_)));
        match outcome.ending {
            Ending::GaveUp(why) => note!("gave up after {puzzles}: {why}"),
            Ending::OutOfBudget(limit) => note!("stopped after {puzzles}: {limit}"),
            _ => return Ok(Status::Done),
        }
        if let Some(partial) = partial {
            let advice = if can_resume {
                format!("; go on with --seed {} --resume", plan.seed)
            } else {
                String::new()
            };
            note!("the unfinished set is in {}{advice}", partial.display());
        }
        Ok(Status::OutOfBudget)
    }
}
