use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use super::figure::{Canvas, Color, Outline};
use crate::error::{Error, Result};

pub(super) fn encode(canvas: &Canvas) -> Result<Vec<u8>> {
    let mut pixels =
        Pixmap::new(canvas.width, canvas.height).ok_or(Error::new("the picture has no area"))?;
    let unmoved = Transform::identity();
    for figure in &canvas.figures {
        if let (Outline::Boxes(boxes), Some(color)) = (&figure.outline, figure.fill) {
            let paint = Paint { anti_alias: false, ..paint(color) };
            for [from, to] in boxes {
                if let Some(rect) = Rect::from_ltrb(
                    from.x as f32,
                    from.y.min(to.y) as f32,
                    to.x as f32,
                    from.y.max(to.y) as f32,
                ) {
                    pixels.fill_rect(rect, &paint, unmoved, None);
                }
            }
        }
        let Some(path) = path(&figure.outline) else { continue };
        if let Some(color) = figure.fill {
            pixels.fill_path(&path, &paint(color), FillRule::EvenOdd, unmoved, None);
        }
        if let Some((color, width)) = figure.stroke {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width: width as f32, line_cap, line_join, ..Stroke::default() };
            pixels.stroke_path(&path, &paint(color), &stroke, unmoved, None);
        }
    }
    pixels.encode_png().map_err(Error::new)
}

fn paint([red, green, blue, opacity]: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

fn path(outline: &Outline) -> Option<Path> {
    let lines = match outline {
        Outline::Rings(lines) | Outline::Lines(lines) => lines,
        Outline::Circle(at, radius) => {
            return PathBuilder::from_circle(at.x as f32, at.y as f32, *radius as f32);
        }
        Outline::Moving(motion, radius) => {
            let at = motion.points.last()?;
            return PathBuilder::from_circle(at.x as f32, at.y as f32, *radius as f32);
        }
        Outline::Boxes(_) => return None,
    };
    let mut path = PathBuilder::new();
    for line in lines {
        for (index, point) in line.iter().enumerate() {
            let draw = if index == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
            draw(&mut path, point.x as f32, point.y as f32);
        }
        if matches!(outline, Outline::Rings(_)) {
            path.close();
        }
    }
    path.finish()
}
