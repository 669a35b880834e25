//! How preparing grows on the maps that suit hub labels least: those with no bottlenecks.

use anyhow::{Result, ensure};
use taut::grid::{Grid, Moves};
use taut::{Obstacle, World};

use crate::bench::{Bench, timed};
use crate::table::Target::AtMost;
use crate::table::{Table, figure, times};

const NOISE: f64 = 0.2;

/// The seconds that preparing takes, and the bytes of the result.
type Prepare = fn(usize) -> Result<(f64, usize)>;

pub fn run(bench: &Bench) -> Result<()> {
    let mut table = Table::new(
        "Preparing a map ten times as large (`growth`)",
        format!(
            "One run, on {} threads. The last figure is the growth of the time over that of the \
             index. Its target is what each entry costs more if it is compared with a whole label, \
             which grows as the square root of the map.",
            rayon::current_num_threads()
        ),
        &["Map", "Sizes", "Seconds", "MB", "Time for each byte"],
    );
    let maps =
        [("grid with 20% noise", 10_000, noise as Prepare), ("squares in rows", 200, squares)];
    for (name, size, prepare) in maps {
        if !bench.wants(&format!("growth {name}")) {
            continue;
        }
        let [small, large] = [prepare(size)?, prepare(10 * size)?];
        let both = |small: f64, large: f64| format!("{}, {}", figure(small), figure(large));
        let (seconds, megabytes) =
            (both(small.0, large.0), both(small.1 as f64 / 1e6, large.1 as f64 / 1e6));
        let ratio = (large.0 / large.1 as f64) / (small.0 / small.1 as f64);
        let sizes = format!("{size}, {}", 10 * size);
        table.row(&[&name, &sizes, &seconds, &megabytes, &times(ratio)], ratio, AtMost(3.16));
    }
    Ok(())
}

fn noise(cells: usize) -> Result<(f64, usize)> {
    let side = cells.isqrt();
    let grid =
        Grid::from_blocked(side, side, &taut_scenes::random_walls(side, side, NOISE, 1).blocked)?;
    let (micros, prepared) = timed(|| grid.prepare(Moves::Eight));
    let prepared = prepared?;
    for row in 0..side {
        let (from, to) = ([0, row], [side - 1, side - 1 - row]);
        agree(
            prepared.distance(from, to).ok(),
            grid.path(from, to).ok().map(|path| path.length()),
        )?;
    }
    Ok((micros / 1e6, prepared.memory_usage()))
}

fn squares(count: usize) -> Result<(f64, usize)> {
    let outlines = taut_scenes::squares(count);
    let world = outlines.iter().map(Obstacle::polygon).collect::<Result<World, _>>()?;
    let (micros, prepared) = timed(|| world.prepare(0.0));
    let prepared = prepared?;
    for pair in outlines.iter().zip(outlines.iter().rev()).step_by(count / 10) {
        let (from, to) = (pair.0[0], pair.1[2]);
        agree(prepared.distance(from, to).ok(), Some(world.path(from, to)?.length()))?;
    }
    Ok((micros / 1e6, prepared.memory_usage()))
}

fn agree(prepared: Option<f64>, plain: Option<f64>) -> Result<()> {
    let is_close = prepared.zip(plain).is_some_and(|(a, b)| (a - b).abs() <= 1e-9 * b);
    ensure!(is_close || prepared == plain, "prepared {prepared:?}, but unprepared {plain:?}");
    Ok(())
}
