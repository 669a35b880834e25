//! Rounded numbers on their way through a frame.

use taut::grid::{Cell, Grid};
use taut::{Obstacle, Point, Pose, Position, Precision, World};
use taut_map::{Crs, Error, Frame, Map, Scale, Travel, Units};

fn single(point: Point) -> Point {
    Point::new(f64::from(point.x as f32), f64::from(point.y as f32))
}

fn scaled(text: &str, cell_size: f64, pose: Pose) -> Map {
    Map::scaled(Grid::from_text(text).unwrap(), Scale::new(cell_size, pose).unwrap())
}

/// Every kind of query goes on from each point of a route, once that is rounded.
fn assert_goes_on(
    map: &Map,
    ends: [Point; 2],
    radius: f64,
    round: fn(Point) -> Position,
    error: f64,
) {
    let (router, goal) = (map.router(Travel::new().radius(radius)).unwrap(), ends[1]);
    let (route, field) =
        (router.find(ends[0], goal).unwrap(), router.field(goal, || false).unwrap());
    assert!(route.pieces().len() > 2);
    for walked in (0..200).map(|step| route.length() * f64::from(step) / 200.0) {
        let here = round(route.point_at(walked).unwrap());
        assert!(router.is_free(here).unwrap());
        let lengths = [
            router.find(here, goal).unwrap().length(),
            field.distance(here).unwrap(),
            router.matrix_between(&[goal], &[here], || false).unwrap().distance(0, 0).unwrap(),
        ];
        let rest = route.length() - walked;
        assert!(lengths.iter().all(|length| (length - rest).abs() < error), "{lengths:?} {rest}");
    }
}

#[test]
fn an_f32_position_stays_on_its_path_on_a_grid_with_a_scale() {
    let map = scaled("..#..\n..#..\n.....\n.....", 0.7, Pose::new([310.3, -75.1], 0.4));
    let ends = [[0.7, 0.7], [4.3, 0.7]].map(|end| map.scale().unwrap().to_map(end));
    assert_goes_on(&map, ends, 0.3, |point| single(point).into(), 1e-3);
}

#[test]
fn an_f32_position_stays_on_its_path_in_degrees() {
    let house = Obstacle::rectangle([9.102, 48.698], [9.104, 48.701]).unwrap();
    let map = Map::in_frame(World::from_iter([house]), Frame::of(Crs::wgs84()).unwrap()).unwrap();
    let ends = [[9.1, 48.7], [9.106, 48.7]].map(Point::from);
    assert_goes_on(&map, ends, 5.0, |point| single(point).into(), 1.0);
}

#[test]
fn far_from_the_origin_an_f32_is_told_by_its_type() {
    let map = Map::from(World::from_iter([Obstacle::circle([200_000.3, 0.1], 20.0).unwrap()]));
    let ends = [[199_950.0, 0.0], [200_050.0, 0.0]].map(Point::from);
    assert_goes_on(&map, ends, 4.0, |point| Position::from_f32(single(point)), 0.05);
}

#[test]
fn an_f32_radius_fits_a_corridor_of_cells_as_wide_as_the_agent() {
    let map = scaled("....", 0.3, Pose::IDENTITY);
    let length = |radius: f32| {
        Ok(map
            .router(Travel::new().radius(radius.into()))?
            .find([0.3, 0.15], [0.9, 0.15])?
            .length())
    };
    assert!((length(0.15).unwrap() - 0.6).abs() < 1e-9);
    assert_eq!(length(0.1501), Err(Error::Library(taut::Error::StartBlocked)));
}

#[test]
fn a_rectangle_has_the_cells_that_it_covers() {
    let grid = Grid::new(8, 6).unwrap();
    for (size, pose) in [
        (32.0, Pose::IDENTITY),
        (0.05, Pose::new([-10.3, 7.1], 0.0)),
        (0.3, Pose::new([5.0, 1.0], 2.0)),
    ] {
        let scale = Scale::new(size, pose).unwrap();
        let map = Map::scaled(grid.clone(), scale);
        let cases = [
            ([[4.0, 0.0], [6.0, 2.0]], [[4, 0], [5, 1]]),
            ([[8.0, 6.0], [0.0, 0.0]], [[0, 0], [7, 5]]),
            ([[3.01, 2.99], [0.99, 4.01]], [[0, 2], [3, 4]]),
            ([[2.5, 3.0], [2.5, 3.0]], [[2, 3], [2, 3]]),
            ([[8.0, 1.0], [8.0, 3.0]], [[7, 1], [7, 2]]),
        ];
        for (corners, cells) in cases {
            let [a, b] = corners.map(|corner| scale.to_map(corner));
            let cells = Ok(cells.map(|[x, y]| Cell::new(x, y)));
            assert_eq!(map.cells_under(a, b), cells, "{corners:?} at {size}");
            assert_eq!(map.cells_under(single(a), single(b)), cells, "{corners:?} at {size}");
        }
        for outside in [[8.01, 1.0], [1.0, -0.01], [f64::NAN, 0.0]] {
            let found = map.cells_under(scale.to_map([1.0, 1.0]), scale.to_map(outside));
            assert!(matches!(found, Err(Error::OutsideGrid { .. })));
        }
    }
    let cells = Map::from(grid).cells_under([4.0, 0.0], [6.0, 2.0]);
    assert_eq!(cells, Ok([Cell::new(4, 0), Cell::new(6, 2)]));
}

#[test]
fn the_decimals_of_coordinates_give_their_step() {
    let f32s = [9.1_f32, 48.7].map(f64::from);
    let cases = [
        (Units::Planar, [289.98, -264.2], Precision::Step(0.01)),
        (Units::Planar, [-6_000_000.125, 0.1], Precision::Step(0.001)),
        (Units::Planar, [2890.5, 264.0], Precision::Auto),
        (Units::Planar, [1.25, 0.001], Precision::Auto),
        (Units::Planar, [0.1 + 0.2, 12.34], Precision::Auto),
        (Units::Planar, f32s, Precision::Auto),
        (Units::LonLat, [9.12345, 48.7], Precision::Auto),
        (Units::LonLat, [9.123456, 48.7], Precision::Step(1e-6)),
        (Units::LonLat, [9.0 + 1.0 / 3.0, 48.7], Precision::Auto),
        (Units::LonLat, f32s, Precision::F32),
        (Units::WebMercator, [1_000_000.01, 6_000_000.0], Precision::Step(0.01)),
    ];
    for (units, point, precision) in cases {
        let wall = Obstacle::wall([[9.0, 48.0], point]).unwrap();
        assert_eq!(units.precision_of([&wall]), precision, "{point:?}");
    }
}
