//! Other crates' types go into queries and come out of answers.

use geo_types_07::{self as geo, line_string, polygon};
use taut::grid::{Cell, Grid};
use taut::{Error, Obstacle, Point, Pose, Precision, World};

fn assert_both_ways<Ours, Theirs>(ours: Ours, theirs: Theirs)
where
    Ours: From<Theirs> + Copy + PartialEq + std::fmt::Debug,
    Theirs: From<Ours> + Copy + PartialEq + std::fmt::Debug,
{
    assert_eq!((Ours::from(theirs), Theirs::from(ours)), (ours, theirs));
}

macro_rules! test_glam {
    ($($glam:ident),+) => {$(
        #[test]
        fn $glam() {
            use $glam::{DVec2, IVec2, UVec2, Vec2};
            assert_both_ways(Point::new(0.1, -2.0), DVec2::new(0.1, -2.0));
            assert_both_ways(Point::new(0.5, -2.0), Vec2::new(0.5, -2.0));
            assert_both_ways(Cell::new(3, -2), IVec2::new(3, -2));

            let path = World::new().path(Vec2::ZERO, DVec2::new(3.0, 4.0)).unwrap();
            assert_eq!(Vec2::from(path.point_at(1.0)), Vec2::new(0.6, 0.8));
            // At this size the values do not tell an `f32`, whose last place is a sixteenth.
            let corners = [Vec2::new(600_000.06, 0.0), Vec2::new(600_009.06, 9.0)];
            let precision = |wall| World::from_iter([wall]).precision();
            assert_eq!(precision(Obstacle::wall(corners.iter()).unwrap()), Precision::F32);
            let mut world = World::new();
            let [a, b] = corners.map(|corner| corner.as_dvec2());
            let block = world.insert(Obstacle::rectangle(a, b).unwrap());
            let inside = Vec2::new(600_000.1, 4.0);
            assert_eq!(world.is_free(inside, 0.0), Ok(true));
            assert_eq!(world.is_free(inside.as_dvec2(), 0.0), Ok(false));
            assert_eq!(world.precision(), Precision::Auto);
            world.set_pose(block, Pose::new(inside, 0.0)).unwrap();
            assert_eq!(world.precision(), Precision::F32);

            let grid = Grid::new(4, 2).unwrap();
            assert_eq!(grid.path(IVec2::ZERO, UVec2::new(3, 0)).unwrap().length(), 3.0);
            assert!(!grid.contains(UVec2::MAX));
        }
    )+};
}
test_glam!(glam_032, glam_033, glam_034);

#[test]
fn mint() {
    use mint_05::{Point2, Vector2};
    assert_both_ways(Point::new(0.1, -2.0), Point2 { x: 0.1, y: -2.0 });
    assert_both_ways(Point::new(0.1, -2.0), Vector2 { x: 0.1, y: -2.0 });
    assert_both_ways(Point::new(0.5, -2.0), Point2 { x: 0.5_f32, y: -2.0 });
    assert_both_ways(Point::new(0.5, -2.0), Vector2 { x: 0.5_f32, y: -2.0 });
    assert_both_ways(Cell::new(3, -2), Point2 { x: 3, y: -2 });
    assert_both_ways(Cell::new(3, -2), Vector2 { x: 3, y: -2 });
}

#[test]
fn geo_points_and_simple_shapes() {
    assert_both_ways(Point::new(0.1, -2.0), geo::Coord { x: 0.1, y: -2.0 });
    assert_both_ways(Point::new(0.1, -2.0), geo::Point::new(0.1, -2.0));
    let [a, b, c] = [(0.0, 0.0), (2.0, 1.0), (0.0, 3.0)];
    assert_eq!((&geo::Line::new(a, b)).try_into(), Obstacle::wall([a, b]));
    assert_eq!((&geo::LineString::from(vec![a, b, c, a])).try_into(), Obstacle::wall([a, b, c, a]));
    assert_eq!((&geo::Rect::new(a, b)).try_into(), Obstacle::rectangle(a, b));
    assert_eq!((&geo::Triangle::from([a, b, c])).try_into(), Obstacle::polygon([a, b, c]));
    let bad = Obstacle::try_from(&geo::Line::new(a, (f64::NAN, 0.0)));
    assert!(matches!(bad, Err(Error::InvalidInput(_))), "{bad:?}");
}

#[test]
fn a_geo_polygon_keeps_its_courtyard_and_a_path_becomes_a_line() {
    let building = polygon!(
        exterior: [(x: -4.0, y: 0.0), (x: 4.0, y: 0.0), (x: 0.0, y: 3.0)],
        interiors: [[(x: -1.0, y: 1.0), (x: 1.0, y: 1.0), (x: 0.0, y: 2.0)]],
    );
    let world = World::from_iter([Obstacle::try_from(&building).unwrap()]);
    assert_eq!(world.path([0.0, 1.5], [0.0, 9.0]), Err(Error::Unreachable));

    let line = |from, to| geo::LineString::from(&world.path(from, to).unwrap());
    let (west, east) = (geo::Point::new(-4.0, 2.0), geo::Point::new(4.0, 2.0));
    assert_eq!(line(west, east), line_string![west.0, (0.0, 3.0).into(), east.0]);
    assert_eq!(line(west, west), line_string![west.0, west.0]);
}
