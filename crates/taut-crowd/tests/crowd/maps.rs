//! Grids, scales, tags, links and floors.

use taut::grid::Grid;
use taut::{Filter, Link, Location, Obstacle, Point, Pose, Terrain, World};
use taut_crowd::{Agent, Crowd, Status};
use taut_map::{Frame, Map, Scale, Travel, Units};

use crate::checker;
use crate::run::{RADIUS, Run, SPEED, rooms};

const HALLS: &str = "....#....\n....#....\n.........\n....#....\n....#....";

#[test]
fn crosses_a_grid_that_is_edited() {
    let mut run = Run::new(Grid::from_text(HALLS).unwrap());
    for y in [0.5, 2.5, 4.5] {
        run.walker([0.5, y], [8.5, y]);
        run.walker([7.5, y], [1.5, y]);
    }
    run.walk(0.5);
    run.map.set_rect_blocked([4, 2].into(), [4, 2].into(), true).unwrap();
    run.map.set_rect_blocked([4, 0].into(), [4, 0].into(), false).unwrap();
    assert!(run.finishes(60.0));
}

#[test]
fn measures_in_the_units_of_a_grid_with_a_scale() {
    let scale = Scale::new(2.5, Pose::new([10.0, 0.0], 1.0)).unwrap();
    let mut run = Run::new(Map::scaled(Grid::from_text(HALLS).unwrap(), scale));
    let ends = [[0.5, 0.5], [8.5, 0.5]].map(|end| scale.to_map(end));
    let agents = [0, 1].map(|it| run.add(ends[it], [1.0, 2.0], |agent| agent.goal(ends[1 - it])));
    for _ in 0..300 {
        let strides = run.strides();
        checker::check_pairs(&strides);
        let router = run.map.router(Travel::new().radius(1.0 - 2e-7)).unwrap();
        for (stride, velocity) in strides.iter().zip(run.crowd.velocities()) {
            assert!(router.line_of_sight(stride.from, stride.to).unwrap());
            assert!((stride.from + *velocity * 0.1).distance(stride.to) < 1e-9);
        }
    }
    assert!(
        run.at(agents[0]).distance(ends[1]) < 0.01 && run.at(agents[1]).distance(ends[0]) < 0.01
    );
}

#[test]
fn measures_metres_on_a_map_in_degrees() {
    let world =
        World::from_iter([Obstacle::wall([[14.0001, 49.9999], [14.0001, 50.00002]]).unwrap()]);
    let map = Map::in_frame(world, Frame::new(None, Units::LonLat)).unwrap();
    let (mut crowd, from, to) =
        (Crowd::new(&map), Point::new(14.0, 50.0), Point::new(14.0002, 50.0));
    crowd.add(Agent::new(from, RADIUS, SPEED).goal(to)).unwrap();
    let length = map.router(Travel::new().radius(RADIUS)).unwrap().distance(from, to).unwrap();
    let steps = (0..200).position(|_| crowd.step(&map, 0.1).is_ok() && !crowd.events().is_empty());
    assert!((steps.unwrap() as f64 * 0.1 - length / SPEED).abs() < 0.5);
    assert!(map.frame().distance(crowd.positions()[0], to) <= RADIUS);
}

#[test]
fn only_those_with_the_key_pass_a_gate() {
    let mut run = Run::new(rooms(&[[0.0, 0.0, 10.0, 4.0]]));
    let gate = run.map.insert(Obstacle::wall([[5.0, 0.0], [5.0, 4.0]]).unwrap()).unwrap();
    run.map.set_tags(gate, "red").unwrap();
    let key = Filter::new().ignore("red");
    let guard = run.add([1.0, 1.0], [RADIUS, SPEED], |it| it.goal([9.0, 1.0]).filter(key.clone()));
    let (visitor, idler) = (run.walker([1.0, 3.0], [9.0, 3.0]), run.idler([4.5, 1.0]));
    (0..100).for_each(|_| checker::check_pairs(&run.strides()));
    assert_eq!([guard, visitor].map(|it| run.status(it).name()), ["arrived", "unreachable"]);
    assert!(run.at(idler).x <= 4.6);
    run.crowd.set_filter(visitor, key).unwrap();
    (0..100).for_each(|_| checker::check_pairs(&run.strides()));
    assert_eq!(run.status(visitor), Status::Arrived);
}

#[test]
fn keeps_out_of_mud_unless_its_filter_makes_that_cheap() {
    let mut run = Run::new(World::new());
    run.walker([0.0, 0.0], [12.0, 0.0]);
    run.add([0.0, 1.0], [RADIUS, SPEED], |it| {
        it.goal([12.0, 1.0]).filter(Filter::new().cost("mud", 1.0))
    });
    run.walk(0.5);
    let mud = Terrain::new(Obstacle::rectangle([4.0, -3.0], [8.0, 5.0]).unwrap(), 9.0).unwrap();
    run.map.insert_terrain(mud.tagged("mud")).unwrap();
    let strides = Vec::from_iter((0..120).map(|_| run.strides()));
    let halfway =
        |agent: usize| strides.iter().map(|all| all[agent].to).find(|at| at.x > 6.0).unwrap();
    assert!((halfway(0).y + 3.0).abs() < RADIUS && (halfway(1).y - 1.0).abs() < RADIUS);
    assert!(run.finishes(1.0));
}

#[test]
fn queues_for_stairs_and_meets_only_those_of_its_floor() {
    let room = || rooms(&[[0.0, 0.0, 8.0, 6.0]]);
    let mut map = Map::from(room());
    map.add_floor(1, room()).unwrap();
    let stairs = map.add_link(Link::new([7.0, 3.0], [7.0, 3.0]).between_floors(0, 1)).unwrap();
    let mut run = Run::new(map);
    for (y, floor) in [1.0, 2.0, 3.0, 4.0].into_iter().flat_map(|y| [(y, 0), (y, 1)]) {
        let agent =
            run.add([1.0, y], [RADIUS, SPEED], |it| it.goal(Location::new([1.0, y], 1 - floor)));
        run.crowd.place(agent, Location::new([1.0, y], floor)).unwrap();
    }
    for _ in 0..400 {
        let (strides, ids) = (run.strides(), run.crowd.ids().to_vec());
        for floor in [0, 1] {
            let here =
                strides.iter().zip(&ids).filter(|(_, id)| run.crowd.floor(**id) == Ok(floor));
            checker::check(&room(), &Vec::from_iter(here.map(|(stride, _)| *stride)));
        }
        for id in ids {
            if let Some(link) = run.crowd.link(id).unwrap() {
                assert_eq!(link, stairs);
                run.crowd.cross(id, &run.map).unwrap();
            }
        }
    }
    assert!(run.crowd.statuses().all(|it| it == Status::Arrived));
    assert!(run.crowd.ids().iter().all(|id| run.crowd.floor(*id) == Ok(1 - id.0 as i32 % 2)));
}
