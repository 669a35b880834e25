//! Navigation meshes in OBJ files.

use taut_formats::{Loader, Travel};

use crate::{as_saved, assert_length, assert_refused, read};

/// A floor of 4 × 4 in x and z.
const FLOOR: &str = "v 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\nf 1 2 3 4\n";

fn status(text: &str, to: [f64; 2]) -> Option<&'static str> {
    read("a.obj", text).router(Travel::new()).unwrap().find([1.0, 1.0], to).err()?.status()
}

#[test]
fn faces_join_wherever_their_edges_meet() {
    for beside in [
        "v 8 2 0\nv 8 2 4\nvn 0 1 0\nf 2//1 5//1 6//1 3//1 # a ramp\n",
        "o other way round\nv 8 0 0\nv 8 0 4\nf 3 6 \\\n 5 2\nf 2 5 6 3\n",
        "v 4.000001 0 0\nv 8 0 0 1\nv 8 0 4\nv 4 0.000001 4\nf -4/1 -3/1 -2/1 -1/1\n",
        "v 4 0 0.5\nv 8 0 0.5\nv 8 0 2\nv 4 0 2\nf 5 6 7 8\nf 2 5 8\n",
    ] {
        for saved in as_saved(&format!("{FLOOR}{beside}")) {
            assert_length(&read("a.obj", saved), [1.0, 1.0], [7.0, 1.0], 6.0);
        }
    }
    assert_eq!(status(FLOOR, [5.0, 1.0]), Some("goal_blocked"));
}

#[test]
fn a_ledge_is_a_wall() {
    let ledge = format!("{FLOOR}v 4 3 0\nv 8 3 0\nv 8 3 4\nv 4 3 4\nf 5 6 7 8\n");
    assert_eq!(status(&ledge, [7.0, 1.0]), Some("unreachable"));
}

#[test]
fn z_may_be_up() {
    let map = read("a.obj", "v 0 0 2\nv 4 0 2\nv 0 3 2.5\nf 1 2 3");
    assert_length(&map, [4.0, 0.0], [0.0, 3.0], 5.0);
    assert!(!map.is_y_down() && read("a.obj", FLOOR).is_y_down());
}

#[test]
fn what_is_not_one_floor_is_refused() {
    for (more, cause) in [
        ("v 1 3 -1\nv 2 3 -1\nv 2 3 5\nv 1 3 5\nf 5 6 7 8", "overlap"),
        ("v 0 3 0\nv 4 3 0\nv 4 3 4\nv 0 3 4\nf 5 6 7 8", "overlap"),
        ("v 0 1 0\nf 1 2 5", "line 7: the face is upright"),
        ("f 1 2 9", "line 6: there is no vertex"),
        ("f 1 2 0", "line 6: there is no vertex"),
        ("f 1 2", "cut short"),
        ("v 1,5 0 0", "expected a coordinate"),
        ("surf 0 1 0 1 1 2 3", "\"surf\""),
    ] {
        assert_refused(&Loader::new(), "a.obj", format!("{FLOOR}{more}"), cause);
    }
    assert_refused(&Loader::new(), "a.obj", "v 0 0 0", "no face");
}
