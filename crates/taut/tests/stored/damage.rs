use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use taut::grid::{self, Grid};
use taut::{Path, World};
use taut_scenes::Rng;

use crate::samples::files;

#[track_caller]
fn assert_refused<T: DeserializeOwned>(sample: &str, faults: &[(&str, Value, &str)]) {
    for (place, value, cause) in faults {
        let mut data: Value = serde_json::from_slice(&files(sample)[0]).unwrap();
        *data.pointer_mut(place).expect(place) = value.clone();
        let message = serde_json::from_value::<T>(data).err().map(|error| error.to_string());
        assert!(message.as_ref().is_some_and(|text| text.contains(cause)), "{place}: {message:?}");
    }
}

#[test]
fn a_fault_in_a_world_is_named() {
    let faults = [
        ("/version", json!(3), "version 3"),
        ("/obstacles/0/stamp", json!(0), "id is 0"),
        ("/obstacles/0/shape/polygon/1/2/0", json!(1e99), "vertex 2 of ring 1"),
        ("/obstacles/2/shape/wall", json!([]), "no vertices"),
        ("/obstacles/2/pose/translation/0", json!(1e99), "obstacle 12884901890"),
        ("/obstacles/3/shape/circle/radius", json!(-1), "radius"),
        ("/boundary/0", json!({"wall": [[0, 0]]}), "made of polygons"),
    ];
    assert_refused::<World>("world-1", &faults);
    let faults = [
        ("/obstacles/2/id", json!(1_u64 << 32), "ids must differ"),
        ("/precision/step", json!(0), "step is 0"),
    ];
    assert_refused::<World>("world-2", &faults);
}

#[test]
fn a_fault_in_a_path_is_named() {
    let faults = [
        ("/version", json!(0), "version 0"),
        ("/start/0", json!(1e99), "start"),
        ("/pieces/0/line/to/1", json!(1e99), "piece 0"),
        ("/pieces/1/arc/sweep", json!(0.001), "piece 1"),
        ("/pieces/1/arc/radius", json!(0), "piece 1"),
        ("/length", json!(3), "add up to"),
        ("/radius", json!(-1), "radius"),
    ];
    assert_refused::<Path>("path-1", &faults);
}

#[test]
fn a_fault_in_a_grid_or_its_path_is_named() {
    let faults = [
        ("/version", json!(3), "version 3"),
        ("/rows", json!([]), "each side"),
        ("/rows/1", json!(".."), "row 1"),
        ("/rows/1", json!(""), "one line"),
        ("/costs", json!([1, 2]), "2 costs"),
        ("/costs/1", json!(0), "cell (1, 0)"),
    ];
    assert_refused::<Grid>("grid-1", &faults);
    let faults = [
        ("/version", json!(2), "version 2"),
        ("/points", json!([]), "no cells"),
        ("/points/0", json!([-1, 0]), "outside"),
        ("/points", json!([[0, 0], [1, 2]]), "neither straight nor diagonal"),
        ("/length", json!(-1), "length"),
        ("/agent/size", json!(0), "size"),
        ("/agent/moves", json!("six"), "step rule"),
    ];
    assert_refused::<grid::Path>("grid-path-1", &faults);
}

/// Changes random bytes of a sample, and uses whatever still opens.
fn use_damaged<T: DeserializeOwned>(sample: &str, work: impl Fn(T)) {
    let ([_, whole], mut rng, mut opened) = (files(sample), Rng::new(1), 0);
    assert!((0..whole.len()).all(|end| postcard::from_bytes::<T>(&whole[..end]).is_err()));
    for _ in 0..3000 {
        let mut bytes = whole.clone();
        for _ in 0..1 + rng.below(3) {
            bytes[rng.below(whole.len())] = [0, 1, 0x7f, 0xff, rng.bits() as u8][rng.below(5)];
        }
        opened += postcard::from_bytes(&bytes).map(&work).iter().count();
    }
    assert!((30..2970).contains(&opened), "{opened} copies of {sample} opened");
}

#[test]
fn damaged_data_is_refused_or_safe_to_use() {
    let (world, grid) = (crate::world().0, crate::grid());
    use_damaged("world-1", |world: World| {
        let path = crate::path_in(&world);
        assert!(path.map_or_else(|error| error.status().is_some(), |path| path.length() > 0.0));
    });
    use_damaged("path-1", |path: Path| {
        assert!(path.points().iter().all(|point| (point.x + point.y).is_finite()));
        assert!(world.obstruction(&path).is_none_or(|hit| hit.distance().is_finite()));
    });
    use_damaged("grid-1", |grid: Grid| assert!(grid.path([0, 0], [0, 0]).is_ok()));
    use_damaged("grid-path-1", |path: grid::Path| {
        assert!(grid.obstruction(&path).is_none_or(|hit| hit.index() < path.cells().count()));
    });
}
