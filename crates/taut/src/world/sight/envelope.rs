use std::collections::BTreeMap;

use super::surface::{Eye, FULL_TURN, Mark, Surface};
use crate::geometry::{max, min};
use crate::{Bounds, Point};

/// The nearest surface so far in each direction of a cone.
pub(super) struct Envelope {
    eye: Eye,
    /// By the bits of their first order, which sort as it does. They leave no gaps.
    spans: BTreeMap<u64, Span>,
    /// The cone's two sides.
    sides: [Mark; 2],
    scratch: Vec<Span>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub from: Mark,
    pub to: Mark,
    pub surface: Surface,
}

impl Envelope {
    pub fn new(eye: Eye, [from, to]: [Mark; 2], range: f64) -> Self {
        let spans = BTreeMap::from([(0, Span { from, to, surface: Surface::Range(range) })]);
        Self { eye, spans, sides: [from, to], scratch: Vec::new() }
    }

    /// Adds a surface that fills the directions from one mark counter-clockwise to another.
    pub fn add(&mut self, surface: Surface, from: Mark, to: Mark) {
        let [first, last] = self.sides;
        let clipped = |mark: Mark| if mark.order > last.order { last } else { mark };
        if from.order <= to.order {
            self.overlay(Span { from, to: clipped(to), surface });
        } else {
            self.overlay(Span { from, to: last, surface });
            self.overlay(Span { from: first, to: clipped(to), surface });
        }
    }

    fn overlay(&mut self, new: Span) {
        if new.from.order >= new.to.order {
            return;
        }
        let mut spans = std::mem::take(&mut self.scratch);
        spans.clear();
        for old in self.spans_between(new.from.order, new.to.order) {
            self.resolve(*old, new, &mut spans);
        }
        if spans.iter().any(|span| span.surface == new.surface) {
            let keys = spans[0].from.order.to_bits()..spans[spans.len() - 1].to.order.to_bits();
            self.spans.extract_if(keys, |_, _| true).for_each(drop);
            self.spans.extend(spans.iter().map(|span| (span.from.order.to_bits(), *span)));
        }
        self.scratch = spans;
    }

    /// Appends what becomes of an old span where a new one overlaps it.
    fn resolve(&self, old: Span, new: Span, spans: &mut Vec<Span>) {
        let eye = self.eye;
        let from = if new.from.order > old.from.order { new.from } else { old.from };
        let to = if new.to.order < old.to.order { new.to } else { old.to };
        let (mut cuts, mut count) = ([from; 4], 1);
        if let (Some(a), Some(b)) = (old.surface.carrier(eye.at), new.surface.carrier(eye.at)) {
            let tolerance = max(old.surface.tolerance(eye.at), new.surface.tolerance(eye.at));
            for cut in a.meet(b, tolerance).map(|point| eye.mark(point)) {
                if from.order < cut.order && cut.order < to.order {
                    (cuts[count], count) = (cut, count + 1);
                }
            }
        }
        if count == 3 && cuts[1].order.total_cmp(&cuts[2].order).is_gt() {
            cuts.swap(1, 2);
        }
        cuts[count] = to;

        append(spans, Span { to: from, ..old });
        for ends in cuts[..=count].windows(2) {
            let middle = eye.direction(0.5 * (ends[0].order + ends[1].order));
            let is_nearer = new.surface.depth(eye.at, middle) < old.surface.depth(eye.at, middle);
            let surface = if is_nearer { new.surface } else { old.surface };
            append(spans, Span { from: ends[0], to: ends[1], surface });
        }
        append(spans, Span { from: to, ..old });
    }

    fn spans_between(&self, from: f64, to: f64) -> impl Iterator<Item = &Span> {
        let first = self.spans.range(..=from.to_bits()).next_back().map_or(0, |(&key, _)| key);
        let spans = self.spans.range(first..).map(|(_, span)| span);
        spans.take_while(move |span| span.from.order < to).filter(move |span| span.to.order > from)
    }

    /// Whether nothing in a box, which is at this distance from the eye, can be seen.
    pub fn hides(&self, bounds: Bounds, distance: f64) -> bool {
        if distance <= 0.0 {
            return false;
        }
        let (low, high) = (bounds.min - self.eye.at, bounds.max - self.eye.at);
        let (mut first, mut last) = (low, low);
        for corner in [Point::new(low.x, high.y), high, Point::new(high.x, low.y)] {
            first = if first.cross(corner) < 0.0 { corner } else { first };
            last = if last.cross(corner) > 0.0 { corner } else { last };
        }
        let (from, to) = (self.eye.order(first), self.eye.order(last));
        if from <= to {
            self.is_nearer_than(distance, from, to)
        } else {
            self.is_nearer_than(distance, from, FULL_TURN) && self.is_nearer_than(distance, 0.0, to)
        }
    }

    /// Each kind of surface is furthest at one end of a stretch.
    fn is_nearer_than(&self, distance: f64, from: f64, to: f64) -> bool {
        self.spans_between(from, to).all(|span| {
            let ends = [max(from, span.from.order), min(to, span.to.order)];
            ends.iter()
                .all(|&end| span.surface.depth(self.eye.at, self.eye.direction(end)) < distance)
        })
    }

    /// The spans in order, without the cracks that rounding leaves between things that touch.
    pub fn finish(self) -> Vec<Span> {
        let mut spans = Vec::with_capacity(self.spans.len());
        for span in self.spans.into_values() {
            if span.to.order - span.from.order > span.from.wobble + span.to.wobble {
                append(&mut spans, span);
            }
        }
        spans
    }
}

fn append(spans: &mut Vec<Span>, span: Span) {
    match spans.last_mut() {
        _ if span.from.order >= span.to.order => {}
        Some(last) if last.surface == span.surface => last.to = span.to,
        _ => spans.push(span),
    }
}
