//! Examples of grids.

use taut::grid::{Grid, Moves};
use taut::{Error, Point};
use taut_scenes::Rng;

use crate::agent::Options;
use crate::canvas::Ends;
use crate::grid::Board;

type Wall = [[i32; 2]; 2];

fn board(grid: Result<Grid, Error>, ends: Ends, options: Options) -> Board {
    Board::opened(grid.expect("the examples are valid").into(), Some(ends), Some(options))
}

fn with_walls(walls: impl IntoIterator<Item = Wall>) -> Result<Grid, Error> {
    let mut grid = Grid::new(45, 31)?;
    walls
        .into_iter()
        .try_for_each(|[corner, opposite]| grid.set_rect_blocked(corner, opposite, true))?;
    Ok(grid)
}

/// A trap that a search runs into, and some walls to find a way round.
pub fn trap() -> Board {
    #[rustfmt::skip]
    let walls = [
        [[10, 8], [17, 8]], [[17, 8], [17, 21]], [[10, 21], [17, 21]],
        [[24, 0], [24, 11]], [[24, 17], [24, 26]], [[30, 10], [32, 19]], [[33, 19], [38, 19]],
        [[36, 4], [39, 6]], [[5, 25], [7, 27]], [[31, 25], [40, 25]],
    ];
    board(
        with_walls(walls),
        Ends::new([4.5, 15.5], [40.5, 15.5]),
        Options::with_moves(Moves::Eight),
    )
}

/// Rows of shelves, with gaps of one to three cells.
pub fn warehouse() -> Board {
    let rows = [(5, 9, 1), (11, 30, 2), (17, 14, 2), (23, 24, 1)].into_iter();
    let shelves = rows
        .flat_map(|(y, gap, width)| [[[4, y], [gap - 1, y + 1]], [[gap + width, y], [40, y + 1]]]);
    let pallets =
        [[[0, 11], [3, 12]], [[41, 17], [44, 18]], [[20, 1], [22, 3]], [[34, 26], [36, 28]]];
    let options = Options { size: 2, fewest_turns: true, ..Options::with_moves(Moves::Four) };
    board(with_walls(shelves.chain(pallets)), Ends::new([9.5, 1.5], [26.5, 28.5]), options)
}

/// Hills that cost more towards their tops, which are rock.
pub fn hexagons() -> Board {
    let (width, height, mut rng) = (27, 19, Rng::new(5));
    let hills = [[9.0, 4.0], [13.0, 10.0], [7.0, 14.0], [20.0, 6.0], [19.0, 15.0]].map(Point::from);
    let costs = Vec::from_iter((0..width * height).map(|index| {
        let cell = Point::new((index % width) as f64, (index / width) as f64);
        let nearest = hills.iter().map(|hill| hill.distance(cell)).fold(f64::INFINITY, f64::min);
        match nearest + rng.between(-0.6, 0.6) {
            ..1.4 => f64::INFINITY,
            ..2.4 => 4.0,
            ..3.4 => 2.0,
            _ => 1.0,
        }
    }));
    let options = Options { reach: 9.0, ..Options::with_moves(Moves::Hex) };
    board(Grid::from_costs(width, height, &costs), Ends::new([5.5, 9.5], [24.5, 11.5]), options)
}
