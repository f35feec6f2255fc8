//! Compares clearable Same Game boards with random ones, by the share of their balls that lie in
//! clusters of each size: `cargo run --release --example cluster_sizes`.

use tilefall::generate::{Plan, SameRecipe, generate};
use tilefall::model::Certificate;
use tilefall::{Resources, Result, engine};

const BOARDS: usize = 1000;
/// The smallest cluster of each class after the lone balls.
const CLASSES: [usize; 4] = [2, 3, 5, 10];

fn main() -> Result<()> {
    let resources = Resources::default();
    println!("| Boards | Lone | 2 | 3–4 | 5–9 | 10 or more |\n|---|---|---|---|---|---|");
    for (size, colors) in [("15x10", 3), ("15x10", 4), ("15x15", 5)] {
        for clearable in [false, true] {
            let mut recipe = SameRecipe::default();
            (recipe.size, recipe.colors, recipe.clearable) = (size.parse()?, colors, clearable);
            let all = BOARDS * recipe.size.cells();
            let mut balls = [all, 0, 0, 0, 0];
            generate(&Plan::new(recipe, 1).with_count(BOARDS as u64), &resources, |puzzle| {
                let Certificate::Same(same) = puzzle else { return Ok(()) };
                for cluster in engine::same::clusters(resources.backend(), &same.board) {
                    balls[CLASSES.partition_point(|&from| from <= cluster.balls)] += cluster.balls;
                    balls[0] -= cluster.balls;
                }
                Ok(())
            })?;
            let shares = balls.map(|count| format!("{:.0}%", 100.0 * count as f64 / all as f64));
            let kind = if clearable { "clearable" } else { "random" };
            println!("| {size}, {colors} colours, {kind} | {} |", shares.join(" | "));
        }
    }
    Ok(())
}
