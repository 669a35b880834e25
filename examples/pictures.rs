//! Draws the pictures of the manual's pages on how taut works and on reach.
//!
//! ```sh
//! cargo run --example pictures
//! ```

use std::path::Path;

use taut::grid::{self, Algorithm, Grid};
use taut::{Location, Obstacle, Piece, Point, Progress, Query, World};
use taut_formats::{Map, MapExt, Picture, Travel};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const WIDTH: u32 = 900;

fn main() -> Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/images");
    let pictures = [
        ("a-star", a_star()?),
        ("tangents", graph(0.0)?),
        ("arcs", graph(1.0)?),
        ("explored", explored()?),
        ("building", building()?),
        ("reach", walker_and_truck()?),
    ];
    for (name, png) in pictures {
        std::fs::write(folder.join(name).with_extension("png"), png)?;
    }
    Ok(())
}

fn a_star() -> Result<Vec<u8>> {
    let mut grid = Grid::new(44, 19)?;
    for (corner, opposite) in [([15, 4], [22, 4]), ([22, 4], [22, 13]), ([15, 13], [22, 13])] {
        grid.set_rect_blocked(corner, opposite, true)?;
    }
    let mut search = grid.search(grid::Query::new([7, 9], [38, 7]).algorithm(Algorithm::AStar))?;
    let Progress::Done(path) = search.advance(&grid, usize::MAX) else {
        return Err("no answer".into());
    };

    let map = Map::from(grid);
    let steps =
        search.explored().into_iter().filter_map(|visit| Some([visit.parent()?, visit.cell()]));
    let picture = steps
        .fold(Picture::new(&map), |picture, step| picture.guide(step.map(|cell| cell.center())));
    Ok(picture.path(path?.points().iter().map(|cell| cell.center()), 0.0).size(WIDTH).png()?)
}

fn graph(radius: f64) -> Result<Vec<u8>> {
    let world = World::from_iter([
        Obstacle::polygon([[6.0, 7.6], [12.0, 7.0], [13.0, 11.5], [9.5, 10.0], [7.0, 13.0]])?,
        Obstacle::polygon([[8.0, 1.0], [14.0, 2.0], [11.0, 5.6]])?,
        Obstacle::circle([21.0, 7.0], 2.6)?,
        Obstacle::wall([[27.0, 3.0], [29.0, 8.0]])?,
    ]);
    let path = world.find(Query::new([1.0, 5.0], [34.0, 6.0]).radius(radius))?;
    let mut lines = world.tangent_graph(radius)?;
    if radius > 0.0 {
        lines.extend(world.inflated_outlines(radius)?);
    }
    draw(world, &lines, path.points())
}

fn explored() -> Result<Vec<u8>> {
    let outlines = taut_scenes::convex_polygons(100, 1).into_iter();
    let world: World = outlines.map(Obstacle::polygon).collect::<std::result::Result<_, _>>()?;
    let area = world.bounds().ok_or("no obstacles")?.grown(100.0);
    let at = |x: f64, share: f64| Point::new(x, area.min.y + share * area.height());
    let mut search =
        world.search(Query::new(at(area.min.x, 0.3), at(area.max.x, 0.7)).radius(60.0))?;
    let Progress::Done(path) = search.advance(&world, usize::MAX) else {
        return Err("no answer".into());
    };
    draw(world, &search.explored(), path?.points())
}

fn building() -> Result<Vec<u8>> {
    let map = Map::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("maps/building.geojson"))?;
    let (visitor, mut picture) = (Travel::new().radius(0.3), Picture::new(&map));
    for travel in [visitor.clone(), visitor.ignore("locked")] {
        let archive = Location::new([26.0, 4.0], 2);
        picture = picture.route(&map.router(travel)?.find([15.0, 1.0], archive)?);
    }
    Ok(picture.png()?)
}

fn walker_and_truck() -> Result<Vec<u8>> {
    let map = Map::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("maps/valley.geojson"))?;
    let walker = map.router(Travel::new().radius(0.3))?;
    let off_road = ["field", "wood", "marsh"];
    let truck = off_road.into_iter().fold(Travel::new(), |truck, tag| truck.cost(tag, 20.0));
    let (farm, mill) = ([10.0, 40.0], [128.0, 62.0]);
    let picture = Picture::new(&map)
        .reach(&walker.reach(&[farm], 80.0, None, || false)?)
        .route(&walker.find(farm, mill)?)
        .route(&map.router(truck.radius(1.5))?.find(farm, mill)?);
    Ok(picture.size(WIDTH).png()?)
}

fn draw(world: World, pieces: &[Piece], path: Vec<Point>) -> Result<Vec<u8>> {
    let map = Map::from(world);
    let picture = pieces.iter().fold(Picture::new(&map), |picture, piece| {
        picture.guide((0..=48).map(|step| piece.point_at(piece.length() * f64::from(step) / 48.0)))
    });
    Ok(picture.path(path, 0.0).size(WIDTH).png()?)
}
