//! Taut's answers on fixed scenes as text, which must be the same on every platform.
//!
//! Natively it is printed. As WebAssembly it is read from the module's memory. Debug output has
//! every digit of a number, so the same text means the same bits.

use taut::grid::{self, Grid, Moves};
use taut::{Error, Obstacle, Query, View, World};
use taut_scenes::Rng;

fn main() -> Result<(), Error> {
    print!("{}", answers()?);
    Ok(())
}

/// The address of the text, which ends at a zero byte.
#[cfg(target_family = "wasm")]
#[allow(unsafe_code)]
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn taut_answers() -> *const u8 {
    (answers().unwrap_or_else(|error| error.to_string()) + "\0").leak().as_ptr()
}

fn answers() -> Result<String, Error> {
    let mut rng = Rng::new(11);
    Ok([among_polygons(&mut rng)?, on_a_grid(&mut rng)?, prepared(&mut rng)?].concat().join("\n")
        + "\n")
}

fn among_polygons(rng: &mut Rng) -> Result<Vec<String>, Error> {
    let polygons = taut_scenes::convex_polygons(80, 1).into_iter().map(Obstacle::polygon);
    let circles = taut_scenes::circles(80, 2).into_iter().take(30);
    let circles = circles.map(|(center, radius)| Obstacle::circle(center, radius));
    let mut world = polygons.chain(circles).collect::<Result<World, Error>>()?;
    let area = world.bounds().expect("there are obstacles");
    world.insert(Obstacle::wall([(); 3].map(|()| rng.point_in(area)))?);

    let ids: Vec<_> = world.ids().collect();
    let mut lines = Vec::new();
    for round in 0..200 {
        let id = ids[rng.below(ids.len())];
        world.rotate(id, rng.between(-3.0, 3.0), world.placed(id)?.bounds().center())?;
        world.translate(id, [rng.between(-50.0, 50.0), rng.between(-50.0, 50.0)])?;

        let (from, to) = (rng.point_in(area), rng.point_in(area));
        let radius = [0.0, 25.0, 90.0][round % 3];
        let path = world.find(Query::new(from, to).radius(radius).nearest(round % 2 == 0));
        lines.push(format!("path {:?}", path.map(|path| (path.points(), path))));
        // Ids differ from run to run, so the obstacle goes by its place among them.
        let hit = world.cast(from, to, radius)?.map(|hit| {
            let place = ids.iter().position(|id| Some(*id) == hit.obstacle());
            (place, hit.distance(), hit.position(), hit.point(), hit.normal())
        });
        lines.push(format!("cast {hit:?}"));
        let seen = world.visibility(View::new(from).range(1500.0).cone(rng.between(0.0, 6.0), 2.0));
        lines.push(format!("sight {:?}", seen.map(|seen| seen.points())));
    }
    Ok(lines)
}

fn on_a_grid(rng: &mut Rng) -> Result<Vec<String>, Error> {
    let cells = taut_scenes::random_walls(130, 70, 0.2, 3);
    let plain = Grid::from_blocked(cells.width, cells.height, &cells.blocked)?;
    let mut cell =
        || grid::Cell::new(rng.below(cells.width) as i32, rng.below(cells.height) as i32);
    let mut hilly = plain.clone();
    for cost in [0.7, 1.3, 2.9] {
        hilly.set_rect_cost(cell(), cell(), cost)?;
    }
    let mut lines = Vec::new();
    for &moves in Moves::ALL.iter().cycle().take(60) {
        let (from, to) = (cell(), cell());
        for grid in [&plain, &hilly] {
            lines.push(format!("steps {:?}", grid.find(grid::Query::new(from, to).moves(moves))));
        }
        let disc = Query::new(from.center(), to.center()).radius(0.3);
        lines.push(format!("any-angle {:?}", plain.any_angle()?.find(disc)));
    }
    Ok(lines)
}

fn prepared(rng: &mut Rng) -> Result<Vec<String>, Error> {
    let polygons = taut_scenes::convex_polygons(30, 4).into_iter().map(Obstacle::polygon);
    let circles = taut_scenes::circles(30, 5).into_iter().take(10);
    let circles = circles.map(|(center, radius)| Obstacle::circle(center, radius));
    let world = polygons.chain(circles).collect::<Result<World, Error>>()?;
    let area = world.bounds().expect("there are obstacles");
    let mut lines = Vec::new();
    for radius in [0.0, 25.0] {
        let (map, points) = (world.prepare(radius)?, [(); 60].map(|()| rng.point_in(area)));
        lines.extend(points.windows(2).map(|ends| {
            format!("prepared path {:?}", map.path(ends[0], ends[1]).map(|it| (it.points(), it)))
        }));
        lines.push(format!("prepared matrix {:?}", map.matrix(&points[..20])?));
    }

    let cells = taut_scenes::random_walls(50, 40, 0.2, 6);
    let plain = Grid::from_blocked(cells.width, cells.height, &cells.blocked)?;
    let mut hilly = plain.clone();
    hilly.set_rect_cost([10, 5], [30, 25], 1.3)?;
    for (grid, moves) in [(&plain, Moves::Eight), (&plain, Moves::Four), (&hilly, Moves::EightCut)]
    {
        let map = grid.prepare(moves)?;
        let ends = [(); 30].map(|()| [rng.below(cells.width), rng.below(cells.height)]);
        let path = |ends: &[[usize; 2]]| format!("prepared steps {:?}", map.path(ends[0], ends[1]));
        lines.extend(ends.windows(2).map(path));
        lines.push(format!("prepared matrix {:?}", map.matrix(ends)?));
    }
    Ok(lines)
}
