//! How exact a world's numbers are.

use taut::Precision;
use taut_map::Map as taut_world;

use self::taut_precision::*;
use crate::options::choose;
use crate::status::{call, taut_status};

/// How far a world's numbers may be from those that were meant. A seam between obstacles that is
/// no wider than the rounding is closed, and one between the boundary's polygons is open.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum taut_precision {
    /// Numbers count as rounded if they have the values of floats, under 100,000 and not all whole.
    TAUT_PRECISION_AUTO = 0,
    /// No number counts as rounded.
    TAUT_PRECISION_EXACT = 1,
    /// The numbers were once floats, whatever they look like now.
    TAUT_PRECISION_F32 = 2,
    /// The shapes' coordinates were rounded to multiples of a step.
    TAUT_PRECISION_STEP = 3,
}

/// Sets the world's taut_precision. Only TAUT_PRECISION_STEP reads `step`.
#[unsafe(no_mangle)]
pub extern "C" fn taut_world_set_precision(
    world: Option<&mut taut_world>,
    precision: u32,
    step: f64,
) -> taut_status {
    let choices = [
        (TAUT_PRECISION_AUTO, Precision::Auto),
        (TAUT_PRECISION_EXACT, Precision::Exact),
        (TAUT_PRECISION_F32, Precision::F32),
        (TAUT_PRECISION_STEP, Precision::Step(step)),
    ];
    call(|| {
        let world = handle!(world);
        let chosen = choose("precision", precision, choices.map(|(code, it)| (code as u32, it)))?;
        Ok(world.set_precision(chosen)?)
    })
}

/// The world's taut_precision, and its step or else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn taut_world_precision(
    world: Option<&taut_world>,
    precision: *mut u32,
    step: *mut f64,
) -> taut_status {
    call(|| {
        let (code, size) = match handle!(world).precision() {
            Precision::Exact => (TAUT_PRECISION_EXACT, 0.0),
            Precision::F32 => (TAUT_PRECISION_F32, 0.0),
            Precision::Step(size) => (TAUT_PRECISION_STEP, size),
            _ => (TAUT_PRECISION_AUTO, 0.0),
        };
        out!(precision).set(code as u32).and(out!(step).set(size))
    })
}
