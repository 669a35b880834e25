//! Fields and reach, whose time should follow the area reached and not the map.

use anyhow::{Result, ensure};
use taut::grid::{Grid, Moves};
use taut::{Obstacle, Point, ReachQuery, Terrain, World};

use crate::bench::{Bench, ROUNDS, best, timed};
use crate::table::Target::AtMost;
use crate::table::{Table, figure, times};

/// The sides of the small and the large map, in cells or units.
const SIDES: [usize; 2] = [128, 4096];
const BUDGET: f64 = 24.0;
/// There is an obstacle in each square of this side.
const SPACING: usize = 8;

/// Asks a map for an area, and gives its size.
type Ask = Box<dyn Fn() -> Result<f64>>;
/// Makes a map of some side, and its question.
type Make = fn(usize) -> Result<Ask>;

pub fn run(bench: &Bench) -> Result<()> {
    let mut table = Table::new(
        "The same area on a small and a large map (`reach`)",
        format!(
            "Within a cost of {BUDGET}, among obstacles {SPACING} apart on maps of {} and {} a side. \
             Best of {ROUNDS}.",
            SIDES[0], SIDES[1]
        ),
        &["Query", "Small µs", "Large µs", "Time"],
    );
    let kinds: [(&str, Make); 4] = [
        ("Field from four far corners", field),
        ("Polygons, a point", |side| polygons(side, 0.0, false)),
        ("Polygons, radius 0.5", |side| polygons(side, 0.5, false)),
        ("Polygons and terrain, a point", |side| polygons(side, 0.0, true)),
    ];
    for (name, make) in kinds.into_iter().filter(|kind| bench.wants(&format!("reach {}", kind.0))) {
        let maps = [make(SIDES[0])?, make(SIDES[1])?];
        let [small, large] = best(|| {
            let [(small, first), (large, second)] = maps.each_ref().map(timed);
            ensure!((first? / second? - 1.0).abs() < 0.01, "{name}: the areas differ");
            Ok([small, large])
        })?;
        let ratio = large / small;
        table.row(&[&name, &figure(small), &figure(large), &times(ratio)], ratio, AtMost(2.0));
    }
    Ok(())
}

fn field(side: usize) -> Result<Ask> {
    let grid = Grid::from_fn(side, side, |x, y| x % SPACING > 4 && y % SPACING > 4)?;
    let goals = [[32, 32], [side - 32, 32], [32, side - 32], [side - 32, side - 32]];
    Ok(Box::new(move || Ok(grid.field_to_any(goals, BUDGET, Moves::Eight)?.cells().count() as f64)))
}

fn polygons(side: usize, radius: f64, has_terrain: bool) -> Result<Ask> {
    let lines = || (0..side).step_by(SPACING).map(|at| at as f64);
    let corners = || lines().flat_map(|y| lines().map(move |x| Point::new(x, y)));
    let triangle = |at: Point| {
        Obstacle::polygon([[2.0, 2.0], [5.5, 3.0], [3.0, 5.0]].map(|to| at + Point::from(to)))
    };
    let mut world = corners().map(triangle).collect::<Result<World, _>>()?;
    for at in corners().filter(|at| has_terrain && at.x % 32.0 == 8.0 && at.y % 32.0 == 8.0) {
        world.insert_terrain(Terrain::new(
            Obstacle::rectangle(at, at + Point::new(15.0, 9.0))?,
            3.0,
        )?);
    }
    let query = ReachQuery::new([[64.0, 64.0]], BUDGET).radius(radius);
    Ok(Box::new(move || Ok(world.reach(query.clone())?.size())))
}
