//! The scene that the playground opens on.

use taut::{Error, Obstacle, Point, World};

use crate::agent::Options;
use crate::canvas::Ends;
use crate::polygons::Scene;

/// The library's name, with a path threaded through its letters.
pub fn letters() -> Scene {
    let world = world().expect("the coordinates are valid");
    let ends = Ends::new([110.0, 150.0], [1500.0, 980.0]);
    Scene::opened(world.into(), Some(ends), Options::with_radius(20.0))
}

fn world() -> Result<World, Error> {
    #[rustfmt::skip]
    const T: &[&[[i16; 2]]] = &[&[
        [45, 60], [105, 0], [190, 0], [190, 70], [135, 70], [115, 90], [115, 190], [190, 190],
        [190, 260], [115, 260], [115, 370], [45, 335], [45, 260], [0, 260], [0, 190], [45, 190],
    ]];
    #[rustfmt::skip]
    const A: &[&[[i16; 2]]] = &[
        &[
            [45, 0], [240, 0], [240, 200], [180, 260], [25, 260], [25, 200], [150, 200],
            [170, 180], [170, 160], [45, 160], [0, 115], [0, 45],
        ],
        &[[80, 55], [170, 55], [170, 105], [80, 105], [68, 93], [68, 67]],
    ];
    #[rustfmt::skip]
    const U: &[&[[i16; 2]]] = &[&[
        [60, 0], [240, 0], [240, 260], [170, 260], [170, 70], [90, 70], [70, 90], [70, 260],
        [0, 260], [0, 60],
    ]];
    let at = |[x, y]: [i16; 2]| Point::new(x.into(), y.into());
    let letter = |rings: &[&[[i16; 2]]], left: i16| {
        let place = move |&[x, y]: &[i16; 2]| at([x + left, y + 400]);
        Obstacle::from_rings(rings.iter().map(|ring| ring.iter().map(place)))
    };
    let obstacles = [
        letter(T, 220),
        letter(A, 510),
        letter(U, 850),
        letter(T, 1190),
        Obstacle::wall([[370, 400], [370, 0]].map(at)),
        Obstacle::wall([[620, 660], [620, 1100]].map(at)),
        Obstacle::wall([[1000, 400], [1000, 0]].map(at)),
        Obstacle::wall([[1305, 770], [1305, 1100]].map(at)),
        Obstacle::circle(at([150, 330]), 62.0),
        Obstacle::circle(at([730, 200]), 85.0),
        Obstacle::circle(at([1010, 900]), 70.0),
        Obstacle::circle(at([1490, 790]), 66.0),
        Obstacle::polygon([[130, 900], [260, 870], [330, 960], [250, 1030], [150, 1000]].map(at)),
        Obstacle::polygon([[1180, 120], [1420, 90], [1470, 260], [1380, 200], [1230, 250]].map(at)),
    ];
    let mut world = obstacles.into_iter().collect::<Result<World, Error>>()?;
    world.set_boundary([Obstacle::rectangle([0.0, 0.0], [1600.0, 1100.0])?])?;
    Ok(world)
}
