//! The controls for the agent's options.

use std::collections::BTreeSet;

use eframe::egui::{Color32, Slider, Ui};
use taut::World;
use taut::grid::Moves;
use taut_map::Map;

use super::{Options, SearchKind};
use crate::chrome::{theme, widgets};

/// A level can have a tag for each of hundreds of objects.
const MOST_TAGS: usize = 24;

impl Options {
    /// The sliders for lengths end at `max_radius`, and that for the reach at `max_reach`.
    pub fn show(&mut self, ui: &mut Ui, map: &Map, max_radius: f64, max_reach: f64) {
        match self.moves {
            None => self.show_lengths(ui, max_radius),
            Some(moves) => self.show_steps(ui, moves),
        }
        let reach = Slider::new(&mut self.reach, 0.0..=max_reach);
        widgets::slider(ui, "Reach", reach)
            .on_hover_text("Shades where the agent can get to from the start within this cost");
        ui.checkbox(&mut self.nearest, "Nearest reachable point")
            .on_hover_text("If the goal is blocked or cut off, go as close to it as possible");
        self.show_tags(ui, map);
    }

    fn show_lengths(&mut self, ui: &mut Ui, max_radius: f64) {
        widgets::slider(ui, "Radius", Slider::new(&mut self.radius, 0.0..=max_radius))
            .on_hover_text("The agent's centre must stay this far from everything");
        widgets::slider(ui, "Clearance", Slider::new(&mut self.clearance, 0.0..=2.0 * max_radius))
            .on_hover_text("It keeps this far from everything where there is room");
    }

    fn show_steps(&mut self, ui: &mut Ui, moves: Moves) {
        if moves != Moves::Hex {
            widgets::slider(ui, "Size", Slider::new(&mut self.size, 1..=Self::MAX_SIZE))
                .on_hover_text("The side of the agent, in cells");
        }
        ui.checkbox(&mut self.fewest_turns, "Fewest turns")
            .on_hover_text("Of the cheapest paths, take one that turns least often");
    }

    fn show_tags(&mut self, ui: &mut Ui, map: &Map) {
        let names = map.tag_names();
        let floors = map.floors().filter_map(|(_, floor)| floor.world());
        let of_terrain = BTreeSet::from_iter(floors.flat_map(World::terrain_tags));
        let of_links = BTreeSet::from_iter(map.links().flat_map(|(_, link)| link.tags().iter()));
        for &tag in names.iter().take(MOST_TAGS) {
            let mut is_ignored = self.ignore.contains(tag);
            let color = match tag {
                // Terrain has the colour of its cost.
                _ if of_terrain.contains(tag) => Color32::TRANSPARENT,
                _ if of_links.contains(tag) => theme::LINK,
                _ => theme::tag(tag),
            };
            widgets::toggle(ui, &mut is_ignored, &format!("Ignores {tag}"), color);
            if is_ignored {
                self.ignore.insert(tag.into());
            } else {
                self.ignore.remove(tag);
            }
        }
        if names.len() > MOST_TAGS {
            widgets::remark(ui, &format!("The map has {} tags in all.", names.len()));
        }
    }

    pub fn show_moves(&mut self, ui: &mut Ui, map: &Map) {
        let (hex, any) = ((Some(Moves::Hex), "Hex"), (None, "Any angle"));
        let common = [(Some(Moves::Four), "Four"), (Some(Moves::Eight), "Eight"), hex];
        let loose = [(Some(Moves::EightCut), "Cut"), (Some(Moves::EightSqueeze), "Squeeze"), any];
        if map.frame().hexagons(None).is_some() {
            widgets::choice(ui, &mut self.moves, &[hex, any]);
        } else {
            widgets::choice(ui, &mut self.moves, &common);
            widgets::choice(ui, &mut self.moves, &loose);
        }
        widgets::remark(
            ui,
            match self.moves {
                None if map.has_costs() => "Lines that bend where the cost changes.",
                None => "Straight lines from corner to corner.",
                Some(Moves::Hex) => "Each hexagon has six neighbours.",
                Some(Moves::Four) => "No diagonal steps.",
                Some(Moves::EightCut) => "A diagonal may cut one wall's corner.",
                Some(Moves::EightSqueeze) => "A diagonal may pass between two walls.",
                Some(_) => "A diagonal needs both cells beside it free.",
            },
        );
    }

    pub fn show_search(&mut self, ui: &mut Ui) {
        let kinds = [
            (SearchKind::AStar, "A*"),
            (SearchKind::Dijkstra, "Dijkstra"),
            (SearchKind::Fastest, "Fastest"),
        ];
        if self.moves.is_some() && !self.fewest_turns {
            widgets::choice(ui, &mut self.search, &kinds);
        }
    }
}
