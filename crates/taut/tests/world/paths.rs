//! What a returned path promises besides its length.

use taut::{Path, Piece, Point};

use crate::cases::{self, Case, Similarity, Verdict, close, curve, curves, for_all, length};
use crate::reference::{Curve, Map, direction};

pub fn are_whole_and_clear(case: &Case) -> Verdict {
    let (world, map) = (case.world(), Map::new(&case.scene));
    for (from, to) in case.pairs() {
        let Ok(path) = world.find(case.query(from, to)) else { continue };
        ensure!(path.radius() == case.radius, "{path:?}");
        is_valid(&map, &path, from, to)?;
    }
    Ok(())
}

pub fn is_valid(map: &Map, path: &Path, from: Point, to: Point) -> Verdict {
    ensure!(path.start() == from && path.end() == to, "{from} to {to}: {path:?}");
    is_whole(path)?;
    ensure!(map.allows(&curves(path.pieces()), path.radius()), "not clear: {path:?}");
    Ok(())
}

/// Whether the pieces join, and agree with every other way of reading the path.
pub fn is_whole(path: &Path) -> Verdict {
    let (mut reached, mut travelled) = (path.start(), 0.0);
    for piece in path.pieces() {
        let curve = curve(piece);
        ensure!(piece.start() == reached, "a jump at {reached}: {path:?}");
        ensure!(close(piece.length(), curve.length()), "the length of {piece:?}");
        ensure!(curve.at(0.0).distance(reached) < 1e-11, "the start of {piece:?}");
        ensure!(curve.at(1.0).distance(piece.end()) < 1e-11, "the end of {piece:?}");
        if piece.length() > 1e-6 {
            let distance = travelled + 0.3 * piece.length();
            let (point, heading) = (path.point_at(distance), direction(path.heading_at(distance)));
            ensure!(point.distance(curve.at(0.3)) < 1e-11, "the point at {distance} of {path:?}");
            let error = heading.distance(direction(curve.heading(0.3)));
            ensure!(error < 1e-8, "the heading at {distance} of {path:?}");
        }
        (reached, travelled) = (piece.end(), travelled + piece.length());
    }
    ensure!(reached == path.end() && close(travelled, path.length()), "unfinished: {path:?}");
    Ok(())
}

pub fn can_be_replanned(case: &Case) -> Verdict {
    let (world, map) = (case.world(), Map::new(&case.scene));
    for path in case.paths(&world) {
        let mut travelled = 0.0;
        for piece in path.pieces() {
            for distance in [0.25, 0.5, 1.0].map(|part| travelled + part * piece.length()) {
                let (from, rest) = (path.point_at(distance), path.length() - distance);
                let found = length(world.find(case.query(from, path.end())));
                // From a wall or a pinch the agent may leave on a better side than it was on.
                let may_gain = case.radius == 0.0 && map.gaps_at(from) > 1;
                let agrees = |&found: &f64| close(found, rest) || may_gain && found < rest;
                ensure!(
                    found.iter().any(agrees),
                    "from {from}: {found:?}, not {rest}, of {path:?}"
                );
            }
            travelled += piece.length();
        }
    }
    Ok(())
}

pub fn what_is_left_is_whole_and_clear(plain: &Case) -> Verdict {
    let similarity = Similarity::of(plain);
    let moved = similarity.case(plain);
    for (case, is_plain) in [(plain, true), (&moved, false)] {
        let world = case.world();
        for path in case.paths(&world) {
            let first = path.pieces().first().map_or(0.0, Piece::length);
            for distance in [0.0, 0.5 * first, first, 0.6 * path.length(), path.length()] {
                let rest = path.after(distance);
                let ends = (rest.start(), rest.end());
                ensure!(ends == (path.point_at(distance), path.end()), "{rest:?} of {path:?}");
                let found = world.obstruction(&rest);
                ensure!(found.is_none(), "{found:?} on {rest:?}, of {path:?}, {similarity:?}");
                if is_plain {
                    ensure!(close(rest.length() + distance, path.length()), "{rest:?} of {path:?}");
                    is_whole(&rest)?;
                }
            }
        }
    }
    Ok(())
}

fn polyline_hugs_the_outside(case: &Case, map: &Map, path: &Path, tolerance: f64) -> Verdict {
    let points = path.polyline(tolerance).unwrap();
    let ends = (points.first(), points.last());
    ensure!(ends == (Some(&path.start()), Some(&path.end())), "{points:?} for {path:?}");
    let exact = curves(path.pieces());
    let strays = |point: Point| exact.iter().all(|c| c.distance_to(point) > tolerance + 1e-11);
    let lines: Vec<_> = points.windows(2).map(|pair| Curve::Line(pair[0], pair[1])).collect();
    for line in lines.iter().filter(|line| line.length() > 0.0) {
        ensure!(!strays(line.at(0.0)) && !strays(line.at(0.5)), "{line:?} strays from {path:?}");
        // In a tight gap the outside of one arc is the inside of a neighbour's margin.
        let is_clear = case.radius <= tolerance || map.allows(&[*line], case.radius - tolerance);
        ensure!(is_clear, "{line:?} is not clear, in {path:?}");
        for piece in path.pieces() {
            let Piece::Arc(arc) = piece else { continue };
            let cuts = line.distance_to(arc.center()) < arc.radius() - 1e-11;
            // With more arcs, the line may be rounding another one.
            ensure!(!cuts || arcs(path) > 1, "{line:?} cuts {arc:?}");
        }
    }
    let total: f64 = lines.iter().map(Curve::length).sum();
    ensure!(total >= path.length() - 1e-9, "{points:?} is shorter than {path:?}");
    Ok(())
}

fn arcs(path: &Path) -> usize {
    path.pieces().iter().filter(|piece| matches!(piece, Piece::Arc(_))).count()
}

for_small_scenes_and_towns! {
    are_whole_and_clear: 400, 15;
    what_is_left_is_whole_and_clear: 150, 2;
    can_be_replanned: 200, 2;
}

#[test]
fn polylines_stay_within_their_tolerance_and_never_cut_a_corner() {
    for_all(100, cases::small, |case| {
        let (world, map) = (case.world(), Map::new(&case.scene));
        for path in case.paths(&world) {
            for tolerance in [5.0, 0.1, 0.005] {
                polyline_hugs_the_outside(case, &map, &path, tolerance)?;
            }
        }
        Ok(())
    });
}
