//! Shapes that touched before they were rounded still do.

use taut::{Error, Obstacle, Point, Pose, Precision, Query, Shape, World};
use taut_scenes::Rng;

use crate::rounding::{random_pose, single};

/// A way to round points, the precision that goes with it, and the error that it leaves in lengths.
struct Rounding {
    round: fn(Point) -> Point,
    precision: Precision,
    error: f64,
}

const ROUNDINGS: [Rounding; 2] = [
    Rounding { round: single, precision: Precision::Auto, error: 2e-3 },
    Rounding { round: to_hundredths, precision: Precision::Step(0.01), error: 0.1 },
];

fn to_hundredths(point: Point) -> Point {
    Point::new((point.x * 100.0).round() / 100.0, (point.y * 100.0).round() / 100.0)
}

fn rectangle(corner: [f64; 2], opposite: [f64; 2]) -> Obstacle {
    Obstacle::rectangle(corner, opposite).unwrap()
}

fn moved(shape: &Obstacle, place: impl Fn(Point) -> Point) -> Obstacle {
    let all = |points: &[Point]| Vec::from_iter(points.iter().map(|&point| place(point)));
    let shape = match shape.shape() {
        Shape::Polygon(rings) => Obstacle::from_rings(rings.map(all)),
        Shape::Wall(points) => Obstacle::wall(all(points)),
        Shape::Circle { center, radius } => Obstacle::circle(place(center), radius),
        _ => unreachable!(),
    };
    shape.unwrap()
}

/// Shapes on a lattice, so that many touch and no other gap is narrow.
fn on_lattice(rng: &mut Rng, count: usize, kinds: usize) -> Vec<Obstacle> {
    let mut shape = || {
        let [x, y] = [(); 2].map(|()| rng.below(10) as f64);
        let [right, top] = [x, y].map(|low| low + 1.0 + rng.below(3) as f64);
        match rng.below(kinds) {
            0 | 1 => rectangle([x, y], [right, top]),
            2 => Obstacle::wall([[x, y], [right, y], [right, top]]).unwrap(),
            _ => Obstacle::circle([x, y], 1.0).unwrap(),
        }
    };
    (0..count).map(|_| shape()).collect()
}

fn assert_same(rounded: Result<f64, Error>, exact: Result<f64, Error>, error: f64, case: usize) {
    let agree = match (&rounded, &exact) {
        (Ok(rounded), Ok(exact)) => (rounded - exact).abs() <= error,
        _ => rounded == exact,
    };
    assert!(agree, "case {case}: {rounded:?}, and without rounding {exact:?}");
}

/// Compares scenes on a lattice with copies that were turned, moved and rounded.
fn compare(scene: impl Fn(&mut Rng) -> [Vec<Obstacle>; 2]) {
    let mut rng = Rng::new(1);
    for (case, Rounding { round, precision, error }) in
        ROUNDINGS.iter().cycle().take(400).enumerate()
    {
        let ([obstacles, boundary], pose) = (scene(&mut rng), random_pose(&mut rng));
        let mut exact = World::from_iter(obstacles.clone());
        exact.set_boundary(boundary.clone()).unwrap();

        let rounded = |shape: &Obstacle| moved(shape, |point| round(pose.apply(point)));
        let mut world = World::new();
        let (first, later) = obstacles.split_at(obstacles.len() / 2);
        world.insert_all(first.iter().map(rounded));
        world.set_precision(*precision).unwrap();
        world.set_boundary(boundary.iter().map(rounded)).unwrap();
        later.iter().for_each(|shape| _ = world.insert(rounded(shape)));
        for radius in [0.0, 0.0, 0.0, 0.15].repeat(5) {
            let [from, to] = [(); 2].map(|()| [(); 2].map(|()| rng.below(12) as f64 + 0.5));
            let length =
                |world: &World, query: Query| Ok(world.find(query.radius(radius))?.length());
            let expected = length(&exact, Query::new(from, to));
            let found = length(&world, Query::new(pose.apply(from), pose.apply(to)));
            assert_same(found, expected, *error, case);
        }
    }
}

#[test]
fn seams_between_obstacles_and_the_boundary_are_closed() {
    compare(|rng| [on_lattice(rng, 16, 4), vec![rectangle([0.0, 0.0], [12.0, 12.0])]]);
}

#[test]
fn seams_between_walkable_pieces_are_open() {
    compare(|rng| [on_lattice(rng, 3, 4), on_lattice(rng, 30, 1)]);
}

#[test]
fn a_hole_that_touched_its_shell_still_does() {
    let rings = [
        [[0.0, 0.0], [12.0, 0.0], [12.0, 12.0], [0.0, 12.0]],
        [[6.0, 0.0], [6.2, 6.0], [6.0, 11.0], [5.8, 6.0]],
    ];
    compare(|_| [Vec::new(), vec![Obstacle::from_rings(rings).unwrap()]]);
}

#[test]
fn tiles_that_were_rounded_apart_leave_no_posts_at_their_corners() {
    let mut rng = Rng::new(2);
    for _ in 0..100 {
        let (pose, mut world) = (random_pose(&mut rng), World::new());
        let mut tile = |index: i32| {
            let [x, y] = [index % 3, index / 3].map(f64::from);
            let slip = Point::new(rng.between(-2e-3, 2e-3), rng.between(-2e-3, 2e-3));
            moved(&rectangle([x, y], [x + 1.0, y + 1.0]), |point| pose.apply(point) + slip)
        };
        world.set_boundary((0..9).map(&mut tile)).unwrap();
        world.set_precision(Precision::Step(0.01)).unwrap();
        let room = world.nearest_obstacle(pose.apply([1.5, 1.5])).unwrap().unwrap().distance();
        assert!(room > 1.49, "{room}");
    }
}

#[test]
fn crates_in_f32_poses_touch_wherever_they_go_and_part_when_one_leaves() {
    let (mut rng, mut world) = (Rng::new(3), World::new());
    let ids =
        world.insert_all([rectangle([0.0, 0.0], [4.0, 3.0]), rectangle([0.0, 0.0], [2.0, 9.0])]);
    for case in 0..1500 {
        let pose = random_pose(&mut rng);
        let in_f32 = |at: [f64; 2]| Pose::new(single(pose.apply(at)), (pose.angle() as f32).into());
        let length = |world: &World| {
            Ok(world.path(pose.apply([-3.0, 3.0]), pose.apply([7.0, 3.0]))?.length())
        };
        world.set_pose(ids[0], in_f32([0.0, 0.0])).unwrap();
        world.set_pose(ids[1], in_f32([1.0, 3.0])).unwrap();
        assert_same(length(&world), Ok(4.0 + 2.0 * 18_f64.sqrt()), 2e-3, case);
        let hit = world.cast(pose.apply([-3.0, 3.0]), pose.apply([7.0, 3.0]), 0.0).unwrap();
        assert!(hit.unwrap().obstacle().is_some_and(|id| ids.contains(&id)));

        world.set_pose(ids[1], in_f32([1.0, 3.01])).unwrap();
        assert_same(length(&world), Ok(10.0), 2e-3, case);
    }
    assert!(world.ids().eq(ids));
}

#[test]
fn seams_stay_closed_when_movers_stop_and_go_with_their_obstacles() {
    let mut world = World::new();
    world.set_precision(Precision::Step(0.01)).unwrap();
    let door = world.insert(rectangle([0.0, 0.01], [3.0, 4.0]));
    let house = world.insert(rectangle([0.0, -4.0], [3.0, 0.0]));
    let cart = world.insert(rectangle([50.0, 50.0], [51.0, 51.0]));
    let length = |world: &World| world.path([-3.0, 0.0], [6.0, 0.0]).unwrap().length();
    for by in [[0.0, 1.0], [0.0, -1.0]] {
        world.translate(door, by).unwrap();
    }
    for _ in 0..600 {
        assert!((length(&world) - 13.0).abs() < 1e-9);
        world.translate(cart, [0.1, 0.0]).unwrap();
    }
    assert_eq!(world.is_free([1.0, 0.005], 0.0), Ok(false));
    assert_eq!(world.nearest_free([1.0, 0.2], 0.0).unwrap().unwrap().x, 0.0);
    world.remove(house).unwrap();
    assert_eq!(world.is_free([1.0, 0.005], 0.0), Ok(true));
    assert_eq!(length(&world), 9.0);
}

#[test]
fn typed_gaps_stay_open() {
    for (x, y, gap) in [(500_000.0, 6_000_000.0, 1.0), (0.0, 0.0, 1e-9), (99_000.0, 0.5, 0.25)] {
        let below = rectangle([x + 5.0, y - 9.0], [x + 15.0, y]);
        let world = World::from_iter([below, rectangle([x + 5.0, y + gap], [x + 15.0, y + 9.0])]);
        let [from, to] = [x, x + 20.0].map(|x| [x, y + 0.5 * gap]);
        assert_eq!(world.path(from, to).unwrap().length(), 20.0);
    }
}

#[test]
fn a_precision_is_read_as_it_is_written_and_a_bad_one_is_refused() {
    for text in ["auto", "exact", "f32", "0.01"] {
        assert_eq!(text.parse::<Precision>().unwrap().to_string(), text);
    }
    for text in ["", "0", "-1", "nan", "inf", "double"] {
        assert!(text.parse::<Precision>().unwrap_err().to_string().contains("precision"), "{text}");
    }
    assert!(World::new().set_precision(Precision::Step(f64::NAN)).is_err());
}
