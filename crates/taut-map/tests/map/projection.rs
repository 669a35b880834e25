//! Maps in degrees and in Web Mercator.

use taut::{Obstacle, Point, Pose, World};
use taut_map::{Crs, Error, Frame, Map, Query, Travel, Units};

fn in_degrees(shapes: impl IntoIterator<Item = Obstacle>) -> Result<Map, Error> {
    Map::in_frame(World::from_iter(shapes), Frame::of(Crs::wgs84())?)
}

fn rectangle(corner: [f64; 2], opposite: [f64; 2]) -> Obstacle {
    Obstacle::rectangle(corner, opposite).unwrap()
}

fn post(at: [f64; 2]) -> Obstacle {
    Obstacle::circle(at, 1.0).unwrap()
}

#[test]
fn lengths_and_headings_are_those_of_the_geodesic_100_km_from_the_centre() {
    // The centre, two ends, and the metres and the azimuth between them by GeographicLib.
    for (center, from, to, metres, azimuth) in [
        ([9.0, 0.0], [9.77798, 0.452171], [9.781053, 0.443673], 999.9886, 159.9964),
        ([14.4, 50.1], [15.621779, 50.543116], [15.626603, 50.534668], 1000.0405, 160.0015),
        ([-70.6, -33.4], [-69.67387, -32.945714], [-69.670212, -32.954187], 1000.0021, 159.9995),
        ([179.9, -16.8], [-179.289485, -16.346599], [-179.286284, -16.355091], 1000.0463, 160.0019),
        ([15.6, 78.2], [19.533569, 78.621747], [19.549081, 78.61333], 1000.0190, 160.0004),
        ([0.0, 89.9], [114.150837, 89.150272], [114.355293, 89.141853], 1000.0438, 160.0009),
    ] {
        let route = in_degrees([post(center)]).unwrap().find(&Query::new(from, to)).unwrap();
        assert!((route.length() / metres - 1.0).abs() < 7e-5, "{center:?}: {}", route.length());
        let heading = route.heading_at(0.0).unwrap().to_degrees();
        assert!((90.0 - heading - azimuth).abs() < 2e-3, "{center:?}: {heading}");
        assert_eq!((route.start(), route.end()), (from.into(), to.into()));
    }
}

#[test]
fn web_mercator_agrees_with_degrees() {
    let frame = Frame::of(Crs::new("EPSG:3857")).unwrap();
    let [a, b, from, to] = [[9.0003, 59.9998], [9.0007, 60.0006], [9.0, 60.0], [9.001, 60.0]];
    let degrees = in_degrees([rectangle(a, b)]).unwrap().find(&Query::new(from, to)).unwrap();
    let [a, b, from, to] = [a, b, from, to].map(|at| frame.lonlat_to_map(at.into()).unwrap());
    assert!(from.distance([1_001_875.417, 8_399_737.890]) < 1e-3);
    let map = Map::in_frame(World::from_iter([Obstacle::rectangle(a, b).unwrap()]), frame).unwrap();
    assert!((map.find(&Query::new(from, to)).unwrap().length() - degrees.length()).abs() < 1e-6);
}

#[test]
fn a_search_succeeds_from_any_point_of_a_route_or_of_an_edge() {
    let map = in_degrees([rectangle([151.2003, -33.9002], [151.2057, -33.8994])]).unwrap();
    let goal = [151.206, -33.9];
    for radius in [0.0, 0.4] {
        let router = map.router(Travel::new().radius(radius)).unwrap();
        let route = router.find([151.2, -33.9], goal).unwrap();
        for walked in (0..200).map(|step| route.length() * f64::from(step) / 200.0) {
            let rest = router.find(route.point_at(walked).unwrap(), goal).unwrap();
            assert!((walked + rest.length() - route.length()).abs() < 1e-6);
        }
    }
    for door in [[151.20111, -33.9002], [151.20111, -33.8994], [151.2003, -33.9]] {
        assert!(map.find(&Query::new(door, goal)).unwrap().start().distance(door) < 2e-8);
    }
}

#[test]
fn a_long_edge_follows_its_parallel() {
    // The straight line between the corners passes 27 m north of the edge's middle.
    let map = in_degrees([rectangle([10.0, 60.0], [10.5, 60.1])]).unwrap();
    let router = map.router(Travel::new()).unwrap();
    assert_eq!(router.is_free([10.2501, 60.000_000_1]), Ok(false));
    assert_eq!(router.is_free([10.2501, 59.999_999_9]), Ok(true));
}

#[test]
fn shapes_come_back_bit_for_bit() {
    let odd =
        [[-0.001_234_567_890_123_456_7, 51.4], [0.1 / 3.0, 51.41], [1e-17, 51.400_000_000_01]];
    let shape = Obstacle::polygon(odd).unwrap();
    let mut map = in_degrees([shape.clone()]).unwrap();
    map.set_boundary(vec![rectangle([-0.1, 51.3], [0.1, 51.5]).into()]).unwrap();
    let world = map.unprojected().unwrap();
    assert_eq!(world.obstacle(world.ids().next().unwrap()), Ok(&shape));
    assert_eq!(world.boundary(), [rectangle([-0.1, 51.3], [0.1, 51.5])]);
}

#[test]
fn obstacles_move_on_the_ground() {
    let mut map = in_degrees([]).unwrap();
    let id = map.insert(Obstacle::wall([[9.999, 60.0], [10.001, 60.0]]).unwrap()).unwrap();
    map.translate(id, [0.0, 0.01]).unwrap();
    map.rotate(id, std::f64::consts::FRAC_PI_2, [10.0, 60.01]).unwrap();
    // Here a degree of latitude is twice as long as one of longitude.
    let bounds = map.bounds().unwrap();
    assert!(bounds.center().distance([10.0, 60.01]) < 1e-7 && bounds.width() < 1e-7);
    assert!((bounds.height() - 0.001).abs() < 1e-5);

    let pose = map.pose(id).unwrap();
    assert!(pose.translation().distance([0.0, 0.01]) < 1e-7);
    map.set_pose(id, Pose::IDENTITY).unwrap();
    assert_eq!(map.placed(id), map.obstacle(id));
    map.set_pose(id, pose).unwrap();
    assert!(map.bounds().unwrap().min.distance(bounds.min) < 1e-11);
}

#[test]
fn what_one_plane_cannot_hold_is_refused() {
    let error = in_degrees([post([9.0, 0.0]), post([12.0, 0.0])]).unwrap_err().to_string();
    assert!(error.contains("334 km") && error.contains("250 km") && error.contains("--planar"));
    assert!(matches!(in_degrees([post([5e5, 6e6])]), Err(Error::NotOnEarth(_))));

    let mut map = in_degrees([post([14.4, 50.1])]).unwrap();
    let swapped = map.find(&Query::new([50.1, 14.4], [14.41, 50.1]));
    assert!(matches!(swapped, Err(Error::OutOfReach { .. })));
    assert!(matches!(map.insert(post([-165.6, -50.1])), Err(Error::OutOfReach { .. })));
    assert!(map.into_world().is_err());
    assert!(in_degrees([]).unwrap().find(&Query::new([9.0, 0.0], [9.1, 0.0])).is_err());
}

#[test]
fn units_are_told_by_a_crs() {
    for (name, units) in [
        ("urn:ogc:def:crs:OGC:1.3:CRS84", Units::LonLat),
        ("http://www.opengis.net/def/crs/EPSG/0/4258", Units::LonLat),
        ("epsg:7844", Units::LonLat),
        (r#"GEOGCS["GCS_WGS_1984",UNIT["Degree",0.0174532925199433]]"#, Units::LonLat),
        ("+proj=longlat +datum=WGS84", Units::LonLat),
        ("EPSG:900913", Units::WebMercator),
        ("urn:ogc:def:crs:EPSG:6.18:3:3857", Units::WebMercator),
        ("EPSG:4547", Units::Planar),
        (
            r#"PROJCS["UTM 33N",GEOGCS["WGS 84",UNIT["degree",0.01]],UNIT["metre",1]]"#,
            Units::Planar,
        ),
        ("site grid", Units::Planar),
    ] {
        assert_eq!(Crs::new(name).units(), Ok(units), "{name}");
        assert_eq!(Crs::new(&Crs::new(name).urn()), Crs::new(name));
    }
    assert!(Crs::from_epsg(4807).units().is_err());
}

#[test]
fn units_are_told_by_coordinates() {
    let infer = |a, b| Units::infer([&Obstacle::wall([a, b].map(Point::from)).unwrap()]);
    assert_eq!(infer([5.1203, 54.6498], [5.1207, 54.65]), Some(Units::LonLat));
    assert_eq!(infer([179.9991, -16.8], [-179.9991, -16.8]), Some(Units::LonLat));
    assert_eq!(infer([0.12345, 0.2], [0.7, 0.98765]), Some(Units::Planar));
    assert_eq!(infer([5.25, 54.5], [5.75, 54.75]), Some(Units::Planar));
    assert_eq!(infer([205.1203, 54.6498], [205.1207, 54.65]), Some(Units::Planar));
    assert_eq!(infer([5.1203, 54.6498], [7.1207, 54.65]), None);
}

#[test]
fn degrees_are_refused_on_a_map_in_a_projected_crs() {
    let map_at = |x: f64| {
        let house = Obstacle::rectangle([x, 0.0], [x + 9.0, 9.0]).unwrap();
        Map::in_frame(World::from_iter([house]), Frame::of(Crs::from_epsg(32633)).unwrap()).unwrap()
    };
    let (from, to) = (Point::new(14.25, 50.5), Point::new(14.75, 50.5));
    assert_eq!(map_at(300.0).find(&Query::new(from, to)).unwrap().length(), 0.5);
    let far = map_at(500_000.0);
    let router = far.router(Travel::new()).unwrap();
    assert!(router.find(from, to).unwrap_err().to_string().contains("degrees"));
    assert_eq!(router.find_row(from, to), Ok(Err("invalid")));
    assert!(router.field([499_000.0, 0.0], || false).unwrap().distance(from).is_err());
}
