//! A grid beside a plain copy of its cells, on which the rules are applied as written.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use taut::Error;
use taut::grid::{Agent, Cell, Grid, Moves, Path};
use taut_scenes::Rng;

/// Sides around the ends of bytes, words and bands.
const SIDES: [usize; 14] = [1, 2, 7, 8, 9, 20, 30, 55, 56, 57, 63, 64, 65, 129];

#[derive(Clone, Copy, Debug)]
pub struct Walker {
    pub moves: Moves,
    pub size: i32,
    pub row_step: f64,
}

impl Walker {
    pub fn random(rng: &mut Rng) -> Self {
        let walker = Self::new(pick(rng, Moves::ALL), pick(rng, &[1, 1, 1, 1, 2, 3]));
        match walker.moves {
            Moves::Hex => Self { row_step: pick(rng, &[1.0, 1.0, 0.625, 2.5]), ..walker },
            _ => walker,
        }
    }

    /// On hexagons the size is always 1.
    pub fn new(moves: Moves, size: i32) -> Self {
        Self { moves, size: if moves == Moves::Hex { 1 } else { size }, row_step: 1.0 }
    }

    /// The distance between two cells' centres.
    pub fn apart(self, a: Cell, b: Cell) -> f64 {
        let (across, rows) = (f64::from(a.x - b.x), f64::from(a.y - b.y));
        let (shift, squared_height) = match self.moves {
            Moves::Hex => (0.5 * f64::from((a.y & 1) - (b.y & 1)), self.row_step.powi(2) - 0.25),
            _ => (0.0, 1.0),
        };
        ((across + shift).powi(2) + rows * rows * squared_height).sqrt()
    }
}

impl From<Walker> for Agent {
    fn from(walker: Walker) -> Self {
        Agent::new(walker.moves).size(walker.size as usize).row_step(walker.row_step)
    }
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.below(choices.len())]
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-11 * expected, "{found} is not {expected}");
}

#[derive(Clone)]
pub struct Model {
    pub grid: Grid,
    pub width: i32,
    pub height: i32,
    blocked: Vec<bool>,
    costs: Vec<f64>,
    /// The costs that edits may set.
    palette: &'static [f64],
}

impl Model {
    pub fn new(width: usize, height: usize, blocked: Vec<bool>) -> Self {
        Self {
            grid: Grid::from_blocked(width, height, &blocked).unwrap(),
            width: width as i32,
            height: height as i32,
            costs: vec![1.0; blocked.len()],
            blocked,
            palette: &[],
        }
    }

    /// Noise of some density, with walls and, one time in three, costs.
    pub fn random(rng: &mut Rng) -> Self {
        let (width, height) = (pick(rng, &SIDES), pick(rng, &SIDES));
        let density = pick(rng, &[0.0, 0.003, 0.03, 0.1, 0.25, 0.4, 0.55]);
        let cells = taut_scenes::random_walls(width, height, density, rng.bits());
        let mut model = Self::new(width, height, cells.blocked);
        if rng.below(3) == 0 {
            let palettes: [&[f64]; 4] =
                [&[1.0, 2.0, 5.0], &[0.1, 0.7, 1.0, 3.3], &[1e-9, 1.0, 1e9], &[40.0, 41.5]];
            model.palette = pick(rng, &palettes);
            for cell in model.cells() {
                model.paint(cell, cell, pick(rng, model.palette));
            }
        }
        for _ in 0..rng.below(12) {
            model.edit(rng);
        }
        model
    }

    /// An equal grid that has never been edited or asked.
    pub fn fresh_grid(&self) -> Grid {
        let mut grid =
            Grid::from_blocked(self.width as usize, self.height as usize, &self.blocked).unwrap();
        for cell in self.cells() {
            grid.set_cost(cell, self.costs[self.index(cell)]).unwrap();
        }
        grid
    }

    /// Changes a cell, a wall or a small rectangle.
    pub fn edit(&mut self, rng: &mut Rng) {
        let corner = self.any_cell(rng);
        let far = self.any_cell(rng);
        let opposite = match rng.below(5) {
            0 => Cell::new(far.x, corner.y),
            1 => Cell::new(corner.x, far.y),
            2 => Cell::new(far.x.clamp(corner.x - 9, corner.x + 9), far.y.min(corner.y + 5)),
            _ => corner,
        };
        if !self.palette.is_empty() && rng.chance(0.4) {
            self.paint(corner, opposite, pick(rng, self.palette));
        } else {
            self.block(corner, opposite, rng.chance(0.5));
        }
    }

    pub fn block(&mut self, corner: Cell, opposite: Cell, blocked: bool) {
        if corner == opposite {
            self.grid.set_blocked(corner, blocked).unwrap();
        } else {
            self.grid.set_rect_blocked(corner, opposite, blocked).unwrap();
        }
        for cell in between(corner, opposite) {
            let index = self.index(cell);
            self.blocked[index] = blocked;
        }
    }

    pub fn paint(&mut self, corner: Cell, opposite: Cell, cost: f64) {
        self.grid.set_rect_cost(corner, opposite, cost).unwrap();
        for cell in between(corner, opposite) {
            let index = self.index(cell);
            self.costs[index] = cost;
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        between(Cell::new(0, 0), Cell::new(self.width - 1, self.height - 1))
    }

    pub fn any_cell(&self, rng: &mut Rng) -> Cell {
        [rng.below(self.width as usize), rng.below(self.height as usize)].into()
    }

    /// Most likely a cell where the walker fits.
    pub fn likely_place(&self, rng: &mut Rng, walker: Walker) -> Cell {
        let tries: Vec<Cell> = (0..6).map(|_| self.any_cell(rng)).collect();
        *tries.iter().find(|&&cell| self.fits(cell, walker)).unwrap_or(&tries[0])
    }

    pub fn index(&self, cell: Cell) -> usize {
        (cell.y * self.width + cell.x) as usize
    }

    pub fn fits(&self, cell: Cell, Walker { size, .. }: Walker) -> bool {
        let last = Cell::new(cell.x + size - 1, cell.y + size - 1);
        (cell.x >= 0 && cell.y >= 0 && last.x < self.width && last.y < self.height)
            && between(cell, last).all(|covered| !self.blocked[self.index(covered)])
    }

    /// The cost of a step, if it is legal.
    pub fn step(&self, from: Cell, to: Cell, walker: Walker) -> Option<f64> {
        let length = match ((to.x - from.x).abs(), (to.y - from.y).abs()) {
            (0 | 1, 1) if walker.moves == Moves::Hex => {
                let halves = |cell: Cell| 2 * cell.x + (cell.y & 1);
                (halves(to).abs_diff(halves(from)) == 1).then_some(walker.row_step)?
            }
            (0, 1) | (1, 0) => 1.0,
            (1, 1) => {
                let beside = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
                let free = beside.iter().filter(|&&cell| self.fits(cell, walker)).count();
                let needed = match walker.moves {
                    Moves::Eight => 2,
                    Moves::EightCut => 1,
                    Moves::EightSqueeze => 0,
                    _ => return None,
                };
                (free >= needed).then_some(SQRT_2)?
            }
            _ => return None,
        };
        let cost = |cell| self.costs[self.index(cell)];
        self.fits(to, walker).then(|| length * (cost(from) + cost(to)) / 2.0)
    }

    /// Plain Dijkstra: the distance from the nearest source to each cell, by [`Self::index`].
    pub fn distances(&self, sources: &[Cell], walker: Walker) -> Vec<f64> {
        let mut distances = vec![f64::INFINITY; self.blocked.len()];
        let places = sources.iter().filter(|&&cell| self.fits(cell, walker));
        let mut open: BinaryHeap<_> = places.map(|&cell| Reverse((0_u64, cell))).collect();
        while let Some(Reverse((bits, cell))) = open.pop() {
            if distances[self.index(cell)].is_finite() {
                continue;
            }
            distances[self.index(cell)] = f64::from_bits(bits);
            for next in between([cell.x - 1, cell.y - 1].into(), [cell.x + 1, cell.y + 1].into()) {
                if let Some(cost) = self.step(cell, next, walker)
                    && distances[self.index(next)].is_infinite()
                {
                    open.push(Reverse(((f64::from_bits(bits) + cost).to_bits(), next)));
                }
            }
        }
        distances
    }

    /// The right outcome, given the distances from either end.
    pub fn outcome(&self, [from, to]: [Cell; 2], walker: Walker, distances: &[f64]) -> Outcome {
        if !self.fits(from, walker) {
            return Err(Error::StartBlocked);
        }
        if !self.fits(to, walker) {
            return Err(Error::GoalBlocked);
        }
        let distance = distances[self.index(from)].max(distances[self.index(to)]);
        if distance.is_finite() { Ok(distance) } else { Err(Error::Unreachable) }
    }

    /// Checks that each step is legal, that they add up, and that `points` are just the turns.
    #[track_caller]
    pub fn check_steps(&self, path: &Path, walker: Walker) {
        let cells: Vec<Cell> = path.cells().collect();
        assert!(self.fits(cells[0], walker));
        let costs = cells.windows(2).map(|pair| {
            self.step(pair[0], pair[1], walker).unwrap_or_else(|| panic!("{pair:?} is illegal"))
        });
        assert_close(path.cost(), costs.sum());

        if walker.moves == Moves::Hex {
            return assert_eq!(path.points(), cells);
        }
        let turns = cells
            .windows(3)
            .filter(|w| (w[1].x - w[0].x, w[1].y - w[0].y) != (w[2].x - w[1].x, w[2].y - w[1].y));
        let mut points = vec![path.start()];
        points.extend(turns.map(|w| w[1]).chain(cells[1..].last().copied()));
        assert_eq!(path.points(), points);
    }

    #[track_caller]
    pub fn check(&self, found: &Result<Path, Error>, ends: [Cell; 2], walker: Walker, to: &[f64]) {
        let length = found.as_ref().map(Path::cost).map_err(Error::clone);
        assert_outcome(length, self.outcome(ends, walker, to));
        if let Ok(path) = found {
            assert_eq!([path.start(), path.end()], ends);
            self.check_steps(path, walker);
        }
    }
}

pub type Outcome = Result<f64, Error>;

#[track_caller]
pub fn assert_outcome(found: Outcome, expected: Outcome) {
    match (found, expected) {
        (Ok(found), Ok(expected)) => assert_close(found, expected),
        (found, expected) => assert_eq!(found, expected),
    }
}

fn between(a: Cell, b: Cell) -> impl Iterator<Item = Cell> {
    (a.y.min(b.y)..=a.y.max(b.y))
        .flat_map(move |y| (a.x.min(b.x)..=a.x.max(b.x)).map(move |x| Cell::new(x, y)))
}

/// Runs a property on seeded random models.
pub fn for_models(count: u64, property: impl Fn(&mut Model, &mut Rng)) {
    for_seeds(count, |rng| property(&mut Model::random(rng), rng));
}

/// Runs a property for some seeds. `TAUT_TEST_SCALE=100` tries a hundred times as many.
pub fn for_seeds(count: u64, property: impl Fn(&mut Rng)) {
    let scale = std::env::var("TAUT_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    for seed in 0..count * scale {
        let run = std::panic::AssertUnwindSafe(|| property(&mut Rng::new(seed)));
        assert!(std::panic::catch_unwind(run).is_ok(), "failed with seed {seed}");
    }
}
