//! Mayan campaigns: a pool of levels grows until a good one can be chosen for each seat.

mod choice;
mod level;
mod marks;
mod pool;
mod trick;

use tilefall_model::OutOfBudget;

use self::choice::choose;
use self::pool::Pool;
use super::maker::MayanMaker;
use super::recipe::MayanRecipe;
use crate::generate::campaign::{Crew, Part, Placed};
use crate::generate::job::Job;

/// How often the pool may double.
const MOST_GROWTHS: usize = 7;

/// A level for each seat that one can be found for. `makers` has one for each length.
pub(super) fn arrange(
    recipe: &MayanRecipe,
    makers: &[MayanMaker],
    job: &Job,
    part: &Part,
    crew: &mut Crew,
) -> Result<Vec<Placed>, OutOfBudget> {
    let small_makers = pool::small_makers(recipe, makers, part);
    let mut pool = Pool::new(makers, &small_makers, part);
    let (mut growths, mut blemishes) = (0, usize::MAX);
    loop {
        pool.fill(job, part, crew)?;
        let choice = choose(&pool.levels, part, job.source.repeats());
        let has_gaps = choice.levels.len() < part.seats.len();
        let is_worth_it = has_gaps || choice.teaches_badly || choice.blemishes < blemishes;
        if growths == MOST_GROWTHS || !is_worth_it || !pool.grow(&choice.wanting, has_gaps) {
            return Ok(choice.levels);
        }
        (growths, blemishes) = (growths + 1, choice.blemishes);
    }
}
