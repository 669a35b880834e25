//! Segments and arcs: where they meet, and how far apart they are.

use std::f64::consts::TAU;

use taut::Point;

/// Things closer than this touch.
pub const TOUCH: f64 = 1e-11;

/// Cuts closer than this along a curve are one cut. Shallow crossings are not known any better.
const SAME_CUT: f64 = 1e-8;

pub fn dot(a: Point, b: Point) -> f64 {
    a.x * b.x + a.y * b.y
}

pub fn cross(a: Point, b: Point) -> f64 {
    a.x * b.y - a.y * b.x
}

pub fn direction(angle: f64) -> Point {
    Point::new(angle.cos(), angle.sin())
}

pub fn angle_of(step: Point) -> f64 {
    step.y.atan2(step.x)
}

#[derive(Clone, Copy, Debug)]
pub enum Curve {
    /// May have no length.
    Line(Point, Point),
    /// A positive sweep is counter-clockwise.
    Arc { center: Point, radius: f64, start: f64, sweep: f64 },
}

impl Curve {
    /// Its ends are at an angle where nothing on a lattice comes close to them.
    pub fn circle(center: Point, radius: f64) -> Self {
        Self::Arc { center, radius, start: 1.0, sweep: TAU }
    }

    pub fn length(&self) -> f64 {
        match *self {
            Self::Line(a, b) => a.distance(b),
            Self::Arc { radius, sweep, .. } => radius * sweep.abs(),
        }
    }

    /// The point at a fraction of the length.
    pub fn at(&self, t: f64) -> Point {
        match *self {
            Self::Line(a, b) => a * (1.0 - t) + b * t,
            Self::Arc { center, radius, start, sweep } => {
                center + direction(start + sweep * t) * radius
            }
        }
    }

    pub fn ends(&self) -> [Point; 2] {
        [self.at(0.0), self.at(1.0)]
    }

    /// The direction of travel at a fraction of the length.
    pub fn heading(&self, t: f64) -> f64 {
        match *self {
            Self::Line(a, b) => angle_of(b - a),
            Self::Arc { start, sweep, .. } => start + sweep * t + (TAU / 4.0).copysign(sweep),
        }
    }

    /// Positive where the curve bends to the left.
    pub fn curvature(&self) -> f64 {
        match *self {
            Self::Line(..) => 0.0,
            Self::Arc { radius, sweep, .. } => radius.recip().copysign(sweep),
        }
    }

    /// The part between two fractions, which runs backwards if the first is the larger.
    pub fn part(&self, from: f64, to: f64) -> Self {
        match *self {
            Self::Line(..) => Self::Line(self.at(from), self.at(to)),
            Self::Arc { center, radius, start, sweep } => Self::Arc {
                center,
                radius,
                start: start + sweep * from,
                sweep: sweep * (to - from),
            },
        }
    }

    /// The fraction at which the curve comes closest to a point.
    pub fn closest(&self, point: Point) -> f64 {
        match *self {
            Self::Line(a, b) if a == b => 0.0,
            Self::Line(a, b) => (dot(point - a, b - a) / dot(b - a, b - a)).clamp(0.0, 1.0),
            Self::Arc { center, start, sweep, .. } => {
                let turn = ((angle_of(point - center) - start) * sweep.signum()).rem_euclid(TAU);
                if turn < sweep.abs() {
                    turn / sweep.abs()
                } else if turn - sweep.abs() < TAU - turn {
                    1.0
                } else {
                    0.0
                }
            }
        }
    }

    pub fn distance_to(&self, point: Point) -> f64 {
        self.at(self.closest(point)).distance(point)
    }

    pub fn touches(&self, point: Point) -> bool {
        self.distance_to(point) < TOUCH
    }

    /// The least distance between two curves.
    pub fn distance(&self, other: &Self) -> f64 {
        // Unless they cross, it is found at an end or on a line through an arc's centre.
        let one_way = |a: &Self, b: &Self| {
            let [start, end] = a.ends();
            let facing = match *b {
                Self::Arc { center, .. } => a.at(a.closest(center)),
                Self::Line(..) => start,
            };
            b.distance_to(start).min(b.distance_to(end)).min(b.distance_to(facing))
        };
        if self.crossings(other).is_empty() {
            one_way(self, other).min(one_way(other, self))
        } else {
            0.0
        }
    }

    /// Whether both are segments, and each has its ends clearly on opposite sides of the other.
    pub fn cuts_across(&self, other: &Self) -> bool {
        let (&Self::Line(a, b), &Self::Line(c, d)) = (self, other) else { return false };
        let straddles = |from: Point, to: Point, p: Point, q: Point| {
            let (p, q) = (cross(to - from, p - from), cross(to - from, q - from));
            p * q < 0.0 && p.abs().min(q.abs()) > TOUCH * from.distance(to)
        };
        straddles(a, b, c, d) && straddles(c, d, a, b)
    }

    /// The curve in parts, cut wherever one of the others meets it.
    pub fn split(&self, others: &[Self]) -> Vec<Self> {
        let mut cuts = Vec::new();
        for other in others {
            let ends = other.ends().into_iter().filter(|&end| self.touches(end));
            cuts.extend(ends.chain(self.crossings(other)).map(|point| self.closest(point)));
        }
        let least = SAME_CUT / self.length();
        cuts.retain(|&cut| least < cut && cut < 1.0 - least);
        cuts.extend([0.0, 1.0]);
        cuts.sort_by(f64::total_cmp);
        cuts.dedup_by(|later, earlier| *later < 1.0 && *later - *earlier < least);
        cuts.windows(2).map(|cut| self.part(cut[0], cut[1])).collect()
    }

    /// Where two curves cross or are tangent.
    pub fn crossings(&self, other: &Self) -> Vec<Point> {
        let mut points = match (*self, *other) {
            (Self::Line(a, b), Self::Line(c, d)) if self.cuts_across(other) => {
                return vec![self.at(cross(c - a, d - c) / cross(b - a, d - c))];
            }
            (Self::Line(..), Self::Line(..)) => return Vec::new(),
            (Self::Line(a, b), Self::Arc { center, radius, .. })
            | (Self::Arc { center, radius, .. }, Self::Line(a, b)) => {
                line_meets_circle(a, b, center, radius)
            }
            (Self::Arc { center, radius, .. }, Self::Arc { center: c, radius: r, .. }) => {
                circles_meet(center, radius, c, r)
            }
        };
        points.retain(|&point| self.touches(point) && other.touches(point));
        points
    }
}

fn line_meets_circle(a: Point, b: Point, center: Point, radius: f64) -> Vec<Point> {
    if a == b {
        return Vec::new();
    }
    let along = (b - a) * a.distance(b).recip();
    let foot = a + along * dot(center - a, along);
    let height = foot.distance(center);
    if (height - radius).abs() < TOUCH {
        vec![foot]
    } else if height < radius {
        let half_chord = along * (radius * radius - height * height).sqrt();
        vec![foot - half_chord, foot + half_chord]
    } else {
        Vec::new()
    }
}

fn circles_meet(a: Point, a_radius: f64, b: Point, b_radius: f64) -> Vec<Point> {
    let apart = a.distance(b);
    let overlap = (a_radius + b_radius - apart).min(apart - (a_radius - b_radius).abs());
    if apart < TOUCH || overlap < -TOUCH {
        return Vec::new();
    }
    let cosine =
        (apart * apart + a_radius * a_radius - b_radius * b_radius) / (2.0 * apart * a_radius);
    let at = |turn: f64| a + direction(angle_of(b - a) + turn) * a_radius;
    if overlap < TOUCH {
        vec![at(cosine.signum().acos())]
    } else {
        vec![at(cosine.acos()), at(-cosine.acos())]
    }
}
