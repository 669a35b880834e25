//! Ends that may move.

use taut::Error;
use taut::grid::{Agent, Algorithm, Cell, Grid, Query};

use crate::model::{Model, Walker, assert_close, for_models, pick};

/// Those of `cells` for which a measure is least, and finite.
fn least(cells: impl Iterator<Item = Cell>, measure: impl Fn(Cell) -> f64) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.collect();
    let least = cells.iter().map(|&cell| measure(cell)).fold(f64::MAX, f64::min);
    cells.retain(|&cell| measure(cell) / (1.0 + 1e-12) <= least);
    cells
}

/// For each goal that counts, the length of its path from some starts, and its move.
fn lengths_and_moves(
    model: &Model,
    walker: Walker,
    starts: &[Cell],
    goals: &[Cell],
) -> Vec<Option<[f64; 2]>> {
    let distances = model.distances(starts, walker);
    let distance = |cell: Cell| distances[model.index(cell)];
    let is_cut_off = |&goal: &Cell| model.fits(goal, walker) && distance(goal).is_infinite();
    let answer = |goal: &Cell| {
        let reachable = model.cells().filter(|&cell| distance(cell).is_finite());
        let ends = least(reachable, |cell| walker.apart(cell, *goal));
        let length = ends.iter().map(|&end| distance(end)).fold(f64::INFINITY, f64::min);
        (!is_cut_off(goal) || goals.iter().all(is_cut_off))
            .then_some([length, walker.apart(ends[0], *goal)])
    };
    goals.iter().map(answer).collect()
}

/// A cell that is at times off the grid.
fn any_end(model: &Model, rng: &mut taut_scenes::Rng) -> Cell {
    let cell = model.any_cell(rng);
    let [x, y] = [(); 2].map(|()| pick(rng, &[0, 0, 0, 0, 0, 0, -3, 3, -200, 200]));
    Cell::new(cell.x + x, cell.y + y)
}

#[test]
fn the_ends_move_by_the_rules() {
    for_models(300, |model, rng| {
        let walker = Walker::random(rng);
        for _ in 0..4 {
            let from = any_end(model, rng);
            let goals: Vec<Cell> =
                (0..pick(rng, &[1, 1, 3])).map(|_| any_end(model, rng)).collect();
            let algorithm = pick(rng, &[Algorithm::Fastest, Algorithm::Fastest, Algorithm::AStar]);
            let query =
                Query::to_any(from, &goals).agent(walker).algorithm(algorithm).nearest(true);
            let found = model.grid.find(query.clone());
            assert_eq!(found, model.fresh_grid().find(query));

            let places = || model.cells().filter(|&cell| model.fits(cell, walker));
            let point = Walker { size: 1, ..walker };
            let is_in_wall = !model.fits(from, point);
            let mut starts = if is_in_wall {
                least(places(), |cell| walker.apart(cell, from))
            } else {
                let on_foot = model.distances(&[from], point);
                least(places(), |cell| on_foot[model.index(cell)])
            };
            if starts.is_empty() {
                return assert_eq!(found, Err(Error::StartBlocked));
            }
            let path = found.unwrap();
            model.check_steps(&path, walker);
            let goal = goals[path.goal_index()];
            let moves = [walker.apart(path.start(), from), walker.apart(path.end(), goal)];
            assert_eq!([path.start_moved(), path.goal_moved()], moves.map(|it| it > 0.0));

            if is_in_wall {
                let range = 10.0 * walker.apart(starts[0], from) * (1.0 + 1e-12);
                assert!(moves[0] <= range);
                if goals.len() == 1 {
                    let least = least_moves(model, walker, [from, goal], range);
                    assert_close(moves[0] + moves[1], least);
                }
                starts = places().filter(|&cell| walker.apart(cell, from) == moves[0]).collect();
            }
            // Rounding decides between walks whose costs tie.
            if !is_in_wall && model.grid.has_costs() {
                starts.retain(|&start| start == path.start());
            }
            assert!(starts.contains(&path.start()));
            let answers = lengths_and_moves(model, walker, &starts, &goals);
            let [length, goal_move] = answers[path.goal_index()].unwrap();
            assert_close(path.cost(), length);
            assert_close(moves[1], goal_move);
            let totals = answers.iter().flatten().map(|[length, goal_move]| length + goal_move);
            assert_close(length + goal_move, totals.fold(f64::INFINITY, f64::min));
            model.edit(rng);
        }
    });
}

/// The least sum of the two ends' moves to places that are joined, if the start's is within a range.
fn least_moves(model: &Model, walker: Walker, ends: [Cell; 2], range: f64) -> f64 {
    let mut starts: Vec<Cell> = model.cells().filter(|&cell| model.fits(cell, walker)).collect();
    starts.retain(|&cell| walker.apart(cell, ends[0]) <= range);
    let mut least = f64::INFINITY;
    while let Some(&start) = starts.first() {
        let distances = model.distances(&[start], walker);
        let is_joined = |cell: &Cell| distances[model.index(*cell)].is_finite();
        let joined = || model.cells().filter(is_joined);
        let moves =
            ends.map(|end| joined().map(|cell| walker.apart(cell, end)).fold(f64::MAX, f64::min));
        least = least.min(moves[0] + moves[1]);
        starts.retain(|cell| !is_joined(cell));
    }
    least
}

/// The start and the end of a query with `nearest`, on a grid and on its prepared map.
fn ends(
    text: &str,
    from: [i32; 2],
    goals: &[[i32; 2]],
    size: usize,
) -> Result<[[i32; 2]; 2], Error> {
    let (grid, agent) = (Grid::from_text(text)?, Agent::default().size(size));
    let query = Query::to_any(from, goals).agent(agent).nearest(true);
    let path = grid.find(query.clone());
    assert_eq!(path, grid.prepare(agent)?.find(query));
    path.map(|path| [path.start().into(), path.end().into()])
}

#[test]
fn a_start_in_a_wall_does_not_move_into_a_courtyard() {
    assert_eq!(ends("#.####....", [2, 0], &[[9, 0]], 1), Ok([[6, 0], [9, 0]]));
    assert_eq!(ends("#.####....", [2, 0], &[[1, 0]], 1), Ok([[1, 0], [1, 0]]));
    // The street is over ten times as far.
    assert_eq!(ends(".###########....", [1, 0], &[[15, 0]], 1), Ok([[0, 0], [0, 0]]));
}

#[test]
fn a_large_agent_is_not_squeezed_through_a_wall() {
    let map = "..#.....\n..#.##..";
    assert_eq!(ends(map, [3, 0], &[[6, 0]], 2), Ok([[6, 0], [6, 0]]));
    assert_eq!(ends("..#.\n..#.", [3, 0], &[[0, 0]], 2), Err(Error::StartBlocked));
}

#[test]
fn a_goal_just_inside_a_wall_beats_a_distant_one() {
    assert_eq!(ends("#........", [2, 0], &[[8, 0], [0, 0]], 1), Ok([[2, 0], [1, 0]]));
    assert_eq!(ends(".#.......", [2, 0], &[[8, 0], [0, 0]], 1), Ok([[2, 0], [8, 0]]));
}

#[test]
fn a_goal_among_thousands_of_pockets_needs_few_searches() {
    let grid = Grid::from_fn(400, 200, |x, y| x >= 200 && (x + y) % 2 == 0).unwrap();
    let mut search = grid.search(Query::new([0, 0], [399, 100]).nearest(true)).unwrap();
    let taut::Progress::Done(Ok(path)) = search.advance(&grid, 20_000) else { panic!("too slow") };
    assert_eq!(path.end(), Cell::new(200, 99));
}
