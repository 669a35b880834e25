//! In steps on grids.

use taut::grid::{Cell, Grid, Moves};
use taut::{Link, Point};
use taut_map::{Map, Travel};
use taut_scenes::Rng;

use crate::check::seeds;

#[test]
fn the_cells_are_those_with_a_route_within_the_budget() {
    const SIDE: usize = 9;
    for seed in seeds(30) {
        let mut rng = Rng::new(seed);
        let palette = [1.0, 1.0, 1.0, 1.0, [1.0, 3.0][rng.below(2)], f64::INFINITY];
        let costs = Vec::from_iter((0..SIDE * SIDE).map(|_| palette[rng.below(6)]));
        let mut map = Map::from(Grid::from_costs(SIDE, SIDE, &costs).unwrap());
        if seed % 5 == 0 {
            map.mark_water(|_, y| y > 2).unwrap();
        }
        let any = |rng: &mut Rng| Point::new(rng.below(SIDE) as f64, rng.below(SIDE) as f64);
        for _ in 0..seed % 3 * 2 {
            let link = Link::new(any(&mut rng), any(&mut rng)).with_cost(0.3 * rng.below(4) as f64);
            map.add_link(link.one_way(rng.chance(0.5))).unwrap();
        }
        let router = map.router(Travel::new().moves(Moves::ALL[rng.below(5)])).unwrap();
        let (starts, within) = ([(); 3].map(|()| any(&mut rng)), 1.05 + rng.below(6) as f64);
        let Ok(reach) = router.reach(&starts, within, None, || false) else { continue };

        let floor = reach.floor(0).unwrap();
        let mut found = floor.cells().unwrap().iter();
        for cell in (0..SIDE * SIDE).map(|at| Cell::from([at % SIDE, at / SIDE])) {
            let to = map.frame().point_of(cell);
            let each = starts.iter().filter_map(|from| router.distance(*from, to).ok());
            let cost = each.fold(f64::INFINITY, f64::min);
            assert_eq!(reach.contains(to), cost <= within, "seed {seed}: {cell}");
            if cost <= within {
                let same = |own: &(Cell, f64)| own.0 == cell && (own.1 - cost).abs() < 1e-9;
                assert!(found.next().is_some_and(same), "seed {seed}: {cell}");
            }
        }
        let twice = |ring: &Vec<Point>| {
            let sides = ring.iter().zip(ring.iter().cycle().skip(1));
            sides.map(|(a, b)| a.x * b.y - a.y * b.x).sum::<f64>()
        };
        let size = 0.5 * floor.polygons().iter().flatten().map(twice).sum::<f64>();
        assert!((size - reach.area()).abs() < 1e-6, "seed {seed}: {size}");
    }
}

#[test]
fn the_fewest_turns_hold_for_a_route_to_each_goal_and_a_field_refuses_them() {
    let map = Map::from(Grid::from_text(".....\n.....\n#....\n...#.").unwrap());
    let router = map.router(Travel::new().moves(Moves::Four).fewest_turns(true)).unwrap();
    let routes =
        router.routes([0.0, 0.0], &[[4.0, 3.0], [0.0, 2.0], [2.0, 3.0]], || false).unwrap();
    let found =
        routes.iter().map(|it| it.as_ref().ok().map(|it| (it.goal_index(), it.points().len())));
    assert_eq!(Vec::from_iter(found), [Some((0, 3)), None, Some((2, 3))]);
    assert!(router.field([0.0, 0.0], || false).unwrap_err().to_string().contains("--fewest-turns"));
}

#[test]
fn a_cast_among_hexagons_stops_at_the_side_of_one() {
    let map = Map::from(Grid::from_text("..#.\n....").unwrap());
    let router = map.router(Travel::new().moves(Moves::Hex)).unwrap();
    let hit = router.cast([0.0, 0.0], [3.0, 0.0]).unwrap().unwrap();
    assert!(hit.point.distance([2.0, 0.5]) < 1e-12 && (hit.distance - 1.5).abs() < 1e-12);
    assert_eq!(
        router.cast([0.0, 0.0], [3.0, 1.0]).unwrap().map(|hit| hit.normal.x < 0.0),
        Some(true)
    );
}
