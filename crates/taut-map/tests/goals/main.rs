//! Goal areas and random points, against dense sampling on seeded maps.

mod cases;
mod options;
mod outlines;
mod polygons;
mod random_points;
mod sight;
mod steps;
