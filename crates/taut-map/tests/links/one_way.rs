//! One-way cells, against Bellman and Ford's algorithm.

use std::ops::ControlFlow;

use taut::grid::{Agent, Algorithm, Cell, Grid, Moves, Query};
use taut::{Error, Link};
use taut_map::{Map, Travel};
use taut_scenes::Rng;

use crate::reference::{agree, seeds};

const SIDE: i32 = 7;

fn cells() -> impl Iterator<Item = Cell> {
    (0..SIDE * SIDE).map(|at| Cell::new(at % SIDE, at / SIDE))
}

/// The cost of a step, if the rules allow it.
fn step(grid: &Grid, agent: Agent, from: Cell, to: Cell) -> Option<f64> {
    let fits = |x, y| grid.fits([x, y], agent.side());
    let shift =
        |cell: Cell| if agent.moves() == Moves::Hex { 0.5 * f64::from(cell.y % 2) } else { 0.0 };
    let (dx, dy) = (f64::from(to.x - from.x) + shift(to) - shift(from), f64::from(to.y - from.y));
    let beside = usize::from(fits(from.x, to.y)) + usize::from(fits(to.x, from.y));
    let is_legal = match agent.moves() {
        _ if from == to || dx.abs() > 1.0 || dy.abs() > 1.0 => false,
        Moves::Four => dx == 0.0 || dy == 0.0,
        Moves::Eight => beside == 2,
        Moves::EightCut => beside > 0,
        _ => true,
    };
    let goes_along =
        |cell| grid.one_way(cell).is_ok_and(|[x, y]| dx * f64::from(x) + dy * f64::from(y) >= 0.0);
    (is_legal && fits(from.x, from.y) && fits(to.x, to.y) && goes_along(from) && goes_along(to))
        .then(|| {
            agent.distance(from, to) * (grid.cost(from).unwrap() + grid.cost(to).unwrap()) / 2.0
        })
}

fn least_costs(grid: &Grid, agent: Agent, from: Cell) -> Vec<f64> {
    let pairs = cells().enumerate().flat_map(|a| cells().enumerate().map(move |b| (a, b)));
    let steps =
        Vec::from_iter(pairs.filter_map(|(a, b)| Some((a.0, b.0, step(grid, agent, a.1, b.1)?))));
    let mut costs = Vec::from_iter(cells().map(|at| if at == from { 0.0 } else { f64::INFINITY }));
    for _ in cells() {
        steps.iter().for_each(|&(a, b, cost)| costs[b] = costs[b].min(costs[a] + cost));
    }
    costs
}

#[test]
fn every_query_in_steps_honours_them() -> Result<(), Error> {
    for seed in seeds(60) {
        let (mut rng, mut grid) = (Rng::new(seed), Grid::new(SIDE as usize, SIDE as usize)?);
        for cell in cells() {
            grid.set_blocked(cell, rng.chance(0.12))?;
            grid.set_cost(cell, if seed % 2 == 0 { 1.0 } else { 1.0 + rng.below(3) as f64 })?;
            let is_one_way = i32::from(rng.chance(0.45));
            grid.set_one_way(cell, [(); 2].map(|()| is_one_way * (rng.below(3) as i32 - 1)))?;
        }
        let moves = Moves::ALL[seed as usize % 5];
        let agent =
            Agent::new(moves).size(if moves != Moves::Hex && seed % 3 == 0 { 2 } else { 1 });
        let free =
            Vec::from_iter(cells().enumerate().filter(|(_, at)| grid.fits(*at, agent.side())));
        let from = free[rng.below(free.len())].1;
        let (costs, prepared) = (least_costs(&grid, agent, from), grid.prepare(agent)?);
        let matrix = prepared.matrix_between([from], cells(), || false)?;
        let outward = grid.field_from_any_until([(from, 0.0)], f64::INFINITY, agent, || false)?;
        for &(index, to) in free.iter().step_by(3) {
            let expected = Some(costs[index]).filter(|it| it.is_finite()).ok_or("unreachable");
            let query = Query::new(from, to).agent(agent);
            let paths = [
                grid.find(query.clone()),
                grid.find(query.clone().algorithm(Algorithm::AStar)),
                grid.find(query.clone().fewest_turns(true)),
                prepared.find(query.clone()),
                grid.field(to, agent)?.path(from),
            ];
            for path in paths.iter().flatten() {
                let walk = path.cells().zip(path.cells().skip(1));
                let walked = walk.map(|(a, b)| step(&grid, agent, a, b)).sum::<Option<f64>>();
                assert!(agree(walked.ok_or("illegal"), expected), "seed {seed}");
                assert_eq!(grid.obstruction(path), None);
            }
            let distances =
                [matrix.distance(0, index), outward.distance(to), prepared.distance(from, to)];
            for cost in paths.into_iter().map(|path| Ok(path?.cost())).chain(distances) {
                assert!(agree(cost.map_err(|it| it.status().unwrap()), expected), "seed {seed}");
            }
            let reached = free.iter().filter(|(index, _)| costs[*index].is_finite());
            let closest = reached.map(|(_, at)| agent.distance(*at, to)).fold(f64::MAX, f64::min);
            let end = grid.find(query.nearest(true))?.end();
            assert!(agree(Ok(agent.distance(end, to)), Ok(closest)), "seed {seed}");
        }
    }
    Ok(())
}

#[test]
fn a_turnstile_is_stored_filtered_and_combined_with_links() -> Result<(), taut_map::Error> {
    let mut grid = Grid::new(5, 1)?;
    let back = grid.path([4, 0], [0, 0])?;
    grid.set_one_way([2, 0], [1, 0])?;
    grid.set_tags([2, 0], "turnstile")?;
    assert_eq!(grid.obstruction(&back).map(|hit| hit.cell()), Some(Cell::new(2, 0)));
    assert!(grid.set_one_way([2, 0], [2, 0]).is_err() && grid.any_angle().is_err());
    assert_eq!(serde_json::from_str::<Grid>(&serde_json::to_string(&grid).unwrap()).unwrap(), grid);

    let mut map = Map::from_scene(&Map::from(grid).to_scene()?)?;
    let cost = |map: &Map, travel| map.router(travel)?.distance([4.0, 0.0], [0.0, 0.0]);
    assert_eq!(cost(&map, Travel::new()), Err(Error::Unreachable.into()));
    assert_eq!(cost(&map, Travel::new().ignore("turnstile"))?, 4.0);
    assert!(cost(&map, Travel::new().radius(0.1)).unwrap_err().to_string().contains("one-way"));
    assert!(map.to_world().is_err());

    map.add_link(Link::new([1.0, 0.0], [3.0, 0.0]).with_cost(7.0))?;
    let prepared =
        map.router(Travel::new())?.preparation(None)?.finish_with(|_| ControlFlow::Continue(()))?;
    for map in [&map, &prepared] {
        assert_eq!(map.router(Travel::new())?.distance([0.0, 0.0], [4.0, 0.0])?, 4.0);
        assert_eq!(cost(map, Travel::new())?, 9.0);
    }
    Ok(())
}
