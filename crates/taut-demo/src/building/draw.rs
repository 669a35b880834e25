use std::collections::{BTreeMap, BTreeSet};

use eframe::egui::{Color32, Pos2, Stroke, vec2};
use taut::{Bounds, Filter, LinkId, Point};
use taut_map::{Map, Route};

use super::LinkTool;
use crate::canvas::{OUTDATED, Sketch};
use crate::chrome::theme;

const END_RADIUS: f32 = 5.0;
/// How many pixels the pointer may miss a link's end by.
const PICK_DISTANCE: f64 = 9.0;

/// The links of a map, as seen on one floor.
pub struct LinkView<'a, F> {
    pub map: &'a Map,
    pub floor: i32,
    /// Where a link's end on that floor is drawn.
    pub to_drawn: F,
}

impl<F: Fn(Point) -> Point> LinkView<'_, F> {
    /// The ends that are on the floor.
    pub fn ends(&self) -> impl Iterator<Item = (LinkId, Point)> {
        self.map.links().flat_map(move |(id, link)| {
            let ends = link.floors().into_iter().zip(link.ends());
            ends.filter(|end| end.0 == self.floor).map(move |end| (id, (self.to_drawn)(end.1)))
        })
    }

    pub fn pick(&self, point: Point, pixel: f64) -> Option<LinkId> {
        let near = self.ends().filter(|(_, end)| end.distance(point) <= PICK_DISTANCE * pixel);
        near.last().map(|(id, _)| id)
    }

    /// Those that the route takes are bold, and those that the filter ignores faint.
    pub fn draw(&self, sketch: &mut Sketch, route: Option<&Route>, filter: &Filter) {
        let taken = route.into_iter().flat_map(Route::links).filter_map(|piece| piece.link);
        let taken = Vec::from_iter(taken.map(|crossing| crossing.id));
        // The floors that can be reached from each pixel, since a lift is many links in one place.
        let mut exits = BTreeMap::<[i32; 2], BTreeSet<i32>>::new();
        for (id, link) in self.map.links() {
            let opacity = if filter.ignores(id, link.tags()) { OUTDATED } else { 1.0 };
            let (color, floors) = (theme::LINK.gamma_multiply(opacity), link.floors());
            let ends = link.ends().map(&self.to_drawn);
            if !Bounds::around(ends).is_some_and(|bounds| bounds.intersects(sketch.visible)) {
                continue;
            }
            if floors == [self.floor; 2] {
                sketch.dashes(ends, if taken.contains(&id) { 3.5 } else { 1.3 }, color);
                if link.is_one_way() {
                    sketch.arrowhead(ends, 0.5, 6.0, color);
                }
            }
            for side in (0..2).filter(|&side| floors[side] == self.floor) {
                let at = draw_end(sketch, ends[side], color, taken.contains(&id));
                if floors[1 - side] != self.floor && (side == 0 || !link.is_one_way()) {
                    exits.entry([at.x as i32, at.y as i32]).or_default().insert(floors[1 - side]);
                }
            }
        }
        for ([x, y], floors) in exits {
            let text = Vec::from_iter(floors.iter().map(i32::to_string)).join(", ");
            let below = Pos2::new(x as f32, y as f32) + vec2(0.0, END_RADIUS + 13.0);
            sketch.caption(below, format!("to {text}"), theme::LINK);
        }
    }

    pub fn highlight(&self, sketch: &mut Sketch, link: LinkId, color: Color32) {
        for (_, end) in self.ends().filter(|(id, _)| *id == link) {
            sketch.circle(end, PICK_DISTANCE * sketch.camera.pixel(), 2.5, color);
        }
    }

    /// The link that is being drawn, as far as the pointer.
    pub fn draw_draft(&self, sketch: &mut Sketch, tool: &LinkTool, pointer: Option<Point>) {
        let Some((start, floor)) = tool.start else { return };
        let color = theme::LINK.gamma_multiply(if floor == self.floor { 1.0 } else { OUTDATED });
        let start = (self.to_drawn)(start);
        sketch.dashes([start, pointer.unwrap_or(start)], 1.3, color);
        draw_end(sketch, start, color, false);
    }
}

fn draw_end(sketch: &mut Sketch, end: Point, color: Color32, is_filled: bool) -> Pos2 {
    let (at, fill) = (sketch.camera.to_screen(end), if is_filled { color } else { Color32::WHITE });
    sketch.painter().circle(at, END_RADIUS, fill, Stroke::new(2.0, color));
    at
}
