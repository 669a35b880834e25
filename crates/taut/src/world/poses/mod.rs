//! Poses along a path, with straight lines between them that keep its radius.

mod section;

use std::f64::consts::FRAC_PI_2;

use self::section::{Chords, Section};
use super::scene::Scene;
use super::sight::is_valid;
use crate::geometry::{Arc, angle, tolerance};
use crate::sort::Sort;
use crate::{Error, Path, Piece, Point, Pose, World};

/// The most spacings in the length of a path.
const MOST_POSES: f64 = 1e6;
/// The share of the radius that a chord may lack. Without it no chord would pass a gap of exactly
/// two radii on an arc.
const RADIUS_SLACK: f64 = 1e-9;
/// In radians. The tangents of a shorter arc are within that slack of it.
const LEAST_SWEEP: f64 = 1e-5;

impl World {
    /// Poses from a path's start to its end, evenly spaced and at most `spacing` apart. Each faces
    /// the next, and the last keeps the heading of the one before.
    ///
    /// The straight lines between them keep the path's radius from everything. So poses lie outside
    /// the path's bends, by about `spacing² / 8r`, and they are closer together where there is no
    /// room for that. `stops` are distances along the path, such as where two were
    /// [joined](Path::join). The end of a piece that is nearest to each gets a pose.
    ///
    /// ```
    /// # use taut::{Obstacle, Path, Query, World};
    /// let world = World::from_iter([Obstacle::wall([[3.0, -4.0], [3.0, 4.0]])?]);
    /// let path = world.find(Query::new([0.0, 0.0], [6.0, 0.0]).radius(0.5))?;
    /// let poses = world.poses_along(&path, 0.25, &[])?;
    /// let chords = Path::from_points(poses.iter().map(|pose| pose.translation()), 0.5)?;
    /// assert_eq!((poses.len(), world.obstruction(&chords)), (46, None));
    /// # Ok::<(), taut::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::InvalidInput`] if something is in the way of the path, or if the spacing is not above
    /// 0 or would make over a million poses.
    pub fn poses_along(
        &self,
        path: &Path,
        spacing: f64,
        stops: &[f64],
    ) -> Result<Vec<Pose>, Error> {
        if !(spacing > 0.0 && spacing.is_finite()) {
            return Err(Error::invalid(format!(
                "the spacing is {spacing:?}, but it must be above 0, and finite"
            )));
        }
        if path.length() / spacing > MOST_POSES {
            return Err(Error::invalid("the spacing would make over a million poses"));
        }
        if self.obstruction(path).is_some() {
            return Err(Error::invalid("the path has an obstruction, so no poses keep its radius"));
        }
        let radius = self.scene.search_radius(path.radius()) * (1.0 - RADIUS_SLACK);
        let spacer = Spacer { scene: &self.scene, radius, spacing };
        let has_direction = |piece: &Piece| piece.length() > tolerance(piece.end().magnitude());
        let pieces = Vec::from_iter(path.pieces().iter().copied().filter(has_direction));
        let whole = Section::new(&pieces);
        let mut joints = Vec::from_iter(stops.iter().map(|&stop| whole.joint_near(stop)));
        joints.extend([0, pieces.len()]);
        joints.order();
        joints.dedup();

        let mut points = vec![path.start()];
        let sections = joints.windows(2).rev().map(|ends| &pieces[ends[0]..ends[1]]);
        let mut pending = Vec::from_iter(sections);
        while let Some(pieces) = pending.pop() {
            let section = Section::new(pieces);
            match (spacer.even_points(&section), pieces) {
                (Ok(even), _) => points.extend(&even[1..]),
                (Err(_), [Piece::Arc(arc)]) => spacer.add_tangents(arc, &mut points),
                (Err(_), [_]) => points.extend(&section.chords(spacing, &[]).points[1..]),
                (Err(fault), _) => {
                    let joint = section.joint_near(fault).clamp(1, pieces.len() - 1);
                    pending.extend([&pieces[joint..], &pieces[..joint]]);
                }
            }
        }
        let last = points.len() - 1;
        points[last] = path.end();
        let pose = |(index, &point): (usize, &Point)| {
            let next = (index + 1).min(last);
            let chord = points[next] - points[next.saturating_sub(1)];
            Pose::new(point, if last == 0 { 0.0 } else { angle::heading(chord) })
        };
        Ok(points.iter().enumerate().map(pose).collect())
    }
}

struct Spacer<'a> {
    scene: &'a Scene,
    radius: f64,
    spacing: f64,
}

impl Spacer<'_> {
    /// Even points along a section with clear chords, or the distance to where there are none.
    ///
    /// Chords go round every arc, but round a corner only once one has been blocked there. So they
    /// smooth the corners of a path that does not hug the obstacles.
    fn even_points(&self, section: &Section<'_>) -> Result<Vec<Point>, f64> {
        let (mut bends, mut corners) = (section.arcs(), section.corners());
        loop {
            let chords = section.chords(self.spacing, &bends);
            let blocked = self.blocked_spans(&chords);
            let Some(&[from, to]) = blocked.get(blocked.len() / 2) else {
                return chords.fault(self.spacing).map_or(Ok(chords.points), Err);
            };
            let is_cut = |at: f64| {
                let span = blocked.get(blocked.partition_point(|span| span[1] < at));
                span.is_some_and(|span| span[0] <= at)
            };
            let count = bends.len();
            bends.extend(corners.extract_if(.., |corner| is_cut(corner.span[0])));
            if bends.len() == count {
                return Err(0.5 * (from + to));
            }
        }
    }

    /// The distances along the section between which a chord is blocked, in order.
    fn blocked_spans(&self, chords: &Chords) -> Vec<[f64; 2]> {
        let all = chords.points.windows(2).zip(chords.distances.windows(2));
        let blocked = all.filter(|(ends, _)| !self.is_clear(ends[0], ends[1]));
        blocked.map(|(_, span)| [span[0], span[1]]).collect()
    }

    fn is_clear(&self, from: Point, to: Point) -> bool {
        from.in_range()
            && to.in_range()
            && is_valid(self.scene, &Path::line(from, to, self.radius), self.radius)
    }

    /// Adds the corners of tangents round an arc, and its end. It is halved where they are blocked.
    fn add_tangents(&self, arc: &Arc, points: &mut Vec<Point>) {
        let widest = (2.0 * libm::atan(0.5 * self.spacing / arc.radius)).min(FRAC_PI_2);
        let (count, first) = ((arc.sweep.abs() / widest).ceil().max(1.0), points.len());
        points.extend(arc.outer_corners(count as usize).chain([arc.to]));
        let is_clear = points[first - 1..].windows(2).all(|ends| self.is_clear(ends[0], ends[1]));
        if !is_clear && arc.sweep.abs() > LEAST_SWEEP {
            points.truncate(first);
            let half = 0.5 * arc.sweep;
            let [before, after] = [arc.start_angle, arc.start_angle + half]
                .map(|start_angle| Arc::new(arc.center, arc.radius, start_angle, half));
            self.add_tangents(&before, points);
            self.add_tangents(&Arc { to: arc.to, ..after }, points);
        }
    }
}
