use eframe::egui::{Button, DragValue, Ui};
use taut_formats::{Loader, Units};

use crate::chrome::widgets;

/// How a file is read. These are the options of the `taut` command.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::Args))]
pub struct Reading {
    /// Read polygons as the walkable area
    #[cfg_attr(not(target_family = "wasm"), arg(long))]
    walkable: bool,
    /// Read coordinates as longitude and latitude
    #[cfg_attr(not(target_family = "wasm"), arg(long, conflicts_with = "planar"))]
    lonlat: bool,
    /// Measure in the map's own coordinates, even if they are degrees
    #[cfg_attr(not(target_family = "wasm"), arg(long))]
    planar: bool,
    /// Block pixels darker than this, or matrix cells from this value up
    #[cfg_attr(
        not(target_family = "wasm"),
        arg(long, value_name = "N", allow_negative_numbers = true)
    )]
    threshold: Option<f64>,
    /// Swap free and blocked
    #[cfg_attr(not(target_family = "wasm"), arg(long))]
    invert: bool,
    /// Read grey levels or numbers as terrain costs
    #[cfg_attr(not(target_family = "wasm"), arg(long))]
    costs: bool,
    /// Let paths cross a ROS map's unknown cells
    #[cfg_attr(not(target_family = "wasm"), arg(long))]
    unknown_free: bool,
    /// A layer of a Tiled map; repeat it for more
    #[cfg_attr(not(target_family = "wasm"), arg(long = "layer", value_name = "NAME"))]
    layers: Vec<String>,
    /// Read the collision shapes of a Tiled layer's tiles
    #[cfg_attr(not(target_family = "wasm"), arg(long))]
    shapes: bool,
    /// Block only the tiles and objects of a Tiled map with this true property or class, or all
    #[cfg_attr(not(target_family = "wasm"), arg(long, value_name = "PROPERTY"))]
    solid: Option<String>,
}

/// A message with the names of the dialog's controls in place of the command's flags.
pub fn respelled(message: &str) -> String {
    taut_formats::respell_flags(message, |flag| {
        let (first, rest) = flag.split_at_checked(1)?;
        Some(format!("“{}{}”", first.to_uppercase(), rest.replace('-', " ")))
    })
}

impl Reading {
    pub(super) fn loader(&self) -> Loader {
        let loader = Loader::new()
            .walkable(self.walkable)
            .invert(self.invert)
            .costs(self.costs)
            .unknown_free(self.unknown_free)
            .shapes(self.shapes);
        let solid = self.solid.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
        let loader = solid.fold(loader, Loader::solid);
        let loader = self.threshold.into_iter().fold(loader, Loader::threshold);
        let units = self.lonlat.then_some(Units::LonLat).or(self.planar.then_some(Units::Planar));
        let loader = units.into_iter().fold(loader, Loader::units);
        let layers = self.layers.iter().map(|layer| layer.trim()).filter(|layer| !layer.is_empty());
        layers.fold(loader, Loader::layer)
    }

    /// Each control starts with its option's name, which is what messages call it.
    pub(super) fn show(&mut self, ui: &mut Ui, layers: &[String]) {
        widgets::heading(ui, "Polygons");
        ui.checkbox(&mut self.walkable, "Walkable: they are the floor, not obstacles");
        ui.horizontal_wrapped(|ui| {
            self.planar &= !ui.checkbox(&mut self.lonlat, "Lonlat: in degrees").changed();
            self.lonlat &= !ui.checkbox(&mut self.planar, "Planar: never project").changed();
        });

        widgets::heading(ui, "Images, CSV and ROS maps");
        ui.horizontal(|ui| {
            let (mut is_set, mut level) =
                (self.threshold.is_some(), self.threshold.unwrap_or(128.0));
            ui.checkbox(&mut is_set, "Threshold: tell free from blocked").on_hover_text(
                "Blocks pixels darker than this, or the cells of a CSV matrix from this value up",
            );
            let name = ui.label("at");
            ui.add_enabled(is_set, DragValue::new(&mut level)).labelled_by(name.id);
            self.threshold = is_set.then_some(level);
        });
        ui.checkbox(&mut self.invert, "Invert: swap free and blocked");
        ui.checkbox(&mut self.costs, "Costs: read grey levels or numbers as terrain");
        ui.checkbox(&mut self.unknown_free, "Unknown free: cross what a ROS map has not seen");

        widgets::heading(ui, "Tiled maps");
        let mut names = self.layers.join(",");
        if widgets::text_field(ui, "Layer", &mut names, "Names, with commas between").changed() {
            self.layers = names.split(',').map(String::from).collect();
        }
        if !layers.is_empty() {
            ui.horizontal_wrapped(|ui| layers.iter().for_each(|layer| self.offer(ui, layer)));
        }
        let solid = self.solid.get_or_insert_default();
        widgets::text_field(ui, "Solid", solid, "A property, a class, or all");
        ui.checkbox(&mut self.shapes, "Shapes: the tiles' collision shapes, not a grid");
    }

    fn offer(&mut self, ui: &mut Ui, layer: &str) {
        let was_chosen = self.layers.iter().any(|name| name.trim() == layer);
        if ui.add(Button::new(layer).selected(was_chosen)).clicked() {
            self.layers.retain(|name| ![layer, ""].contains(&name.trim()));
            self.layers.extend((!was_chosen).then(|| layer.into()));
        }
    }
}
