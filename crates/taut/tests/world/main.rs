//! Polygon worlds, through the public API, against a brute-force reference.
//!
//! `TAUT_CASES=100` runs a hundred times as many random cases, and `TAUT_SEED` picks other ones.
//! `TAUT_FAILURES=5` goes on until five of them have failed.

#[macro_use]
mod cases;
mod reference;

mod allocation;
mod bad_input;
mod barriers;
mod cliffs;
mod determinism;
mod edits;
mod far_ends;
mod finds;
mod growth;
mod ids_and_poses;
mod lengths;
mod long_outlines;
mod many_goals;
mod near_contacts;
mod nearest;
mod origin;
mod overlaps;
mod paths;
mod prepared;
mod reference_checks;
mod rounding;
mod seams;
mod sight;
mod slices;
mod tangent_graph;
mod warm_cache;
mod work_done;
mod workloads;
