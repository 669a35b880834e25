//! The colours, and egui's style made from them.

use eframe::egui::style::{HandleShape, ScrollStyle};
use eframe::egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, Shadow, Stroke, TextStyle,
    Theme, vec2,
};

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const TEXT: Color32 = rgb(0x0f172a);
pub const WEAK_TEXT: Color32 = rgb(0x566379);
pub const PANEL: Color32 = Color32::WHITE;
pub const CONTROL: Color32 = rgb(0xeef2f7);
pub const CONTROL_HOVERED: Color32 = rgb(0xdfe6f0);
pub const RULE: Color32 = rgb(0xdce2ea);
pub const ACCENT: Color32 = rgb(0x1d4ed8);
pub const ACCENT_TINT: Color32 = rgb(0xcfe0fe);
pub const ALERT: Color32 = rgb(0xc81e3a);
pub const ALERT_TINT: Color32 = rgb(0xfff1f2);

pub const FLOOR: Color32 = rgb(0xfcfdfe);
pub const OUTSIDE: Color32 = rgb(0xe2e8f0);
pub const OBSTACLE: Color32 = rgb(0x334155);
pub const MARGIN: Color32 = rgb(0x94a3b8);
pub const WALL: Color32 = Color32::BLACK;
pub const ENDPOINT: Color32 = rgb(0x172a88);
pub const PATH: Color32 = rgb(0x38bdf8);
pub const SWEPT: Color32 = rgb(0xdcf2fe);
pub const ARC: Color32 = rgb(0xf97316);
pub const GRAPH: Color32 = rgb(0x8b5cf6);
pub const EXPLORED: Color32 = rgb(0x10b981);
pub const VISION: Color32 = rgb(0xfacc15);
pub const OPEN: Color32 = rgb(0x34d399);
pub const CLOSED: Color32 = rgb(0xa5a0f5);
pub const DEAR: Color32 = rgb(0xc2700f);
pub const CHEAP: Color32 = rgb(0xa3e635);
pub const REACH: Color32 = rgb(0x16a34a);
pub const LINK: Color32 = rgb(0xa21caf);
pub const WATER: Color32 = rgb(0x93c5fd);
pub const UNKNOWN: Color32 = rgb(0x94a3b8);
/// One for each group of a crowd.
pub const AGENTS: [Color32; 4] = [rgb(0x0ea5e9), rgb(0x10b981), rgb(0xf59e0b), rgb(0xf43f5e)];

const TAGS: [(&str, Color32); 6] = [
    ("gold", rgb(0xd99a06)),
    ("red", rgb(0xe11d48)),
    ("green", rgb(0x15803d)),
    ("blue", rgb(0x2563eb)),
    ("teal", rgb(0x0d9488)),
    ("violet", rgb(0x7c3aed)),
];

/// A tag's colour: the one that it names, or else always the same for one name.
pub fn tag(name: &str) -> Color32 {
    let named = TAGS.iter().find(|(color, _)| name.split(' ').any(|word| word == *color));
    named.unwrap_or(&TAGS[name.bytes().map(usize::from).sum::<usize>() % TAGS.len()]).1
}

/// The colour of ground that costs this much.
pub fn cost(cost: f64) -> Color32 {
    let tint = if cost > 1.0 { DEAR } else { CHEAP };
    // Steep near 1 and never quite full, as costs may be of any size.
    let doublings = cost.log2().abs() as f32;
    FLOOR.lerp_to_gamma(tint, doublings / (doublings + if cost > 1.0 { 1.5 } else { 0.5 }))
}

/// One font serves for everything, since a page has to download each.
pub fn install_font(context: &Context, font: FontData) {
    let mut fonts = FontDefinitions::empty();
    fonts.font_data.insert("text".into(), font.into());
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec!["text".into()]);
    }
    context.set_fonts(fonts);
}

pub fn install(context: &Context) {
    // A page has this font as a file of its own.
    #[cfg(not(target_family = "wasm"))]
    install_font(context, FontData::from_static(epaint_default_fonts::UBUNTU_LIGHT));
    context.set_theme(Theme::Light);
    context.style_mut_of(Theme::Light, |style| {
        for (text, size) in
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 12.0)]
        {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.interaction.selectable_labels = false;

        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(6.0, 6.0);
        spacing.button_padding = vec2(10.0, 4.0);
        spacing.interact_size = vec2(52.0, 24.0);
        spacing.icon_width = 16.0;
        spacing.icon_spacing = 8.0;
        spacing.slider_rail_height = 4.0;
        spacing.scroll = ScrollStyle::thin();

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.window_stroke = Stroke::new(1.0, RULE);
        visuals.window_corner_radius = 10.into();
        let color = Color32::from_black_alpha(36);
        visuals.window_shadow = Shadow { offset: [0, 6], blur: 24, spread: 0, color };
        visuals.popup_shadow = Shadow { offset: [0, 2], blur: 10, spread: 0, color };
        visuals.text_edit_bg_color = Some(CONTROL);
        visuals.weak_text_color = Some(WEAK_TEXT);
        visuals.selection.bg_fill = ACCENT_TINT;
        visuals.selection.stroke = Stroke::new(1.0, ENDPOINT);
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = HandleShape::Circle;

        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, RULE);
        widgets.noninteractive.fg_stroke = Stroke::new(1.0, TEXT);
        for (widget, fill) in [
            (&mut widgets.inactive, CONTROL),
            (&mut widgets.hovered, CONTROL_HOVERED),
            (&mut widgets.active, ACCENT_TINT),
            (&mut widgets.open, CONTROL_HOVERED),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (CONTROL_HOVERED, fill);
            (widget.bg_stroke, widget.fg_stroke) = (Stroke::NONE, Stroke::new(1.3, TEXT));
            (widget.corner_radius, widget.expansion) = (5.into(), 0.0);
        }
    });
}
