use std::ops::ControlFlow;

use taut::grid::Grid;
use taut::{Obstacle, Pose, World};
use taut_map::{Crs, Error, Feature, Frame, Map, Part, Query, Scale, Travel};

type Outcome = Result<(), Error>;

#[test]
fn a_prepared_map_serves_its_agent_until_it_is_edited() -> Outcome {
    let source = Map::from(World::from_iter([Obstacle::rectangle([3.0, -4.0], [7.0, 4.0])?]));
    let (wide, query) = (Travel::new().radius(0.5), Query::new([0.0, 0.0], [10.0, 0.0]));
    let mut map = source
        .router(wide.clone())?
        .preparation(None)?
        .finish_with(|_| ControlFlow::Continue(()))?;
    assert_eq!(map.prepared_for(), Some(wide.clone()));
    assert!(map.is_prepared_from(&source) && map.index_memory_usage() > 0);
    assert_eq!(map.find(&query), Err(Error::OtherAgent));

    map.remove(source.plane()?.ids().next().unwrap())?;
    assert_eq!(map.prepared_for(), None);
    assert_eq!(map.find(&query.travel(wide))?.length(), 10.0);
    Ok(())
}

#[test]
fn scaled_outlines_follow_their_grid_and_keep_what_was_added() -> Outcome {
    let scale = Scale::new(2.0, Pose::new([10.0, 0.0], 0.0))?;
    let mut grid = Map::scaled(Grid::from_text(".#.\n...\n...")?, scale);
    let mut world = grid.to_world()?;
    let cart = world.insert_all(vec![Obstacle::rectangle([12.0, 4.0], [14.0, 6.0])?.into()])?[0];
    let across = Query::new([11.0, 1.0], [15.0, 1.0]);
    assert!(world.find(&across)?.length() > 4.0);

    grid.grid_mut().unwrap().set_blocked([1, 1], true)?;
    grid.update_world(&mut world)?;
    assert_eq!(world.find(&across).unwrap_err().status(), Some("unreachable"));
    grid.grid_mut().unwrap().set_rect_blocked([1, 0], [1, 1], false)?;
    grid.update_world(&mut world)?;
    assert_eq!(world.find(&across)?.length(), 4.0);
    assert_eq!(Vec::from_iter(world.plane()?.ids()), [cart]);

    assert!(matches!(grid.update_world(&mut World::new().into()), Err(Error::WrongKind(_))));
    assert!(matches!(
        Map::from(Grid::new(3, 3)?).update_world(&mut world),
        Err(Error::WrongKind(_))
    ));
    Ok(())
}

#[test]
fn a_new_boundary_does_not_inherit_the_old_ones_properties() -> Outcome {
    let (mut map, shape) = (Map::from(World::new()), Obstacle::rectangle([0.0, 0.0], [1.0, 1.0])?);
    let feature = Feature::new(Some("hall".into()), Default::default()).shared();
    map.set_boundary(vec![Part { shape: shape.clone(), feature }])?;
    assert!(map.boundary_feature(0).is_some());
    let mut bare = map.clone();
    bare.world_mut().unwrap().set_boundary([Obstacle::rectangle([0.0, 0.0], [2.0, 2.0])?])?;
    assert_eq!((bare.boundary_feature(0), &bare.boundary()[0].feature), (None, &None));
    map.set_boundary(vec![shape.into()])?;
    assert_eq!(map.boundary_feature(0), None);
    Ok(())
}

#[test]
fn a_copy_of_a_grid_keeps_its_outlines_and_is_edited_apart() -> Outcome {
    let original = Map::from(Grid::from_text("..#..\n.....")?);
    let query = Query::new([0.5, 0.5], [4.5, 0.5]).travel(Travel::new().any_angle(true));
    let route = original.find(&query)?;
    let mut copy = original.clone();
    assert_eq!(copy.memory_usage(), original.memory_usage());
    copy.grid_mut().unwrap().set_blocked([2, 0], false)?;
    assert_eq!(copy.find(&query)?.length(), 4.0);
    assert_eq!(original.find(&query)?, route);
    Ok(())
}

#[test]
fn a_grids_crs_reaches_its_outlines_its_routes_and_its_scene() -> Outcome {
    let mut grid = Map::scaled(Grid::new(3, 3)?, Scale::new(2.0, Pose::IDENTITY)?);
    assert!(grid.set_frame(Frame::of(Crs::wgs84())?).is_err());
    let crs = Crs::from_epsg(32633);
    grid.set_frame(Frame::of(crs.clone())?)?;
    let route = grid.find(&Query::new([1.0, 1.0], [5.0, 1.0]))?;
    assert_eq!((route.length(), route.frame().crs()), (4.0, Some(&crs)));
    assert_eq!(grid.to_world()?.crs(), Some(&crs));
    assert_eq!(Map::from_scene(&grid.to_scene()?)?.frame(), grid.frame());
    Ok(())
}
