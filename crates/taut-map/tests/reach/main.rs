//! Reach against the costs of single routes, on seeded maps.

mod check;
mod input;
mod polygons;
mod steps;
mod terrain;
