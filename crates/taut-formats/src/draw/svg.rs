use std::fmt::{self, Display, Formatter};

use taut::Point;

use super::figure::{Canvas, Color, Figure, Motion, Outline};

pub(super) struct Svg<'a>(pub &'a Canvas);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Canvas { width, height, figures } = self.0;
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" fill=\"none\" fill-rule=\"evenodd\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">"
        )?;
        figures.iter().try_for_each(|figure| write_figure(f, figure))?;
        writeln!(f, "</svg>")
    }
}

fn short(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

fn write_figure(f: &mut Formatter<'_>, figure: &Figure) -> fmt::Result {
    let tag = if matches!(figure.outline, Outline::Circle(..) | Outline::Moving(..)) {
        "circle"
    } else {
        "path"
    };
    write!(f, "<{tag} ")?;
    match &figure.outline {
        Outline::Rings(rings) => write_lines(f, rings, "Z")?,
        Outline::Lines(lines) => write_lines(f, lines, "")?,
        Outline::Circle(Point { x, y }, radius) => {
            write!(f, "cx=\"{}\" cy=\"{}\" r=\"{}\"", short(*x), short(*y), short(*radius))?;
        }
        Outline::Moving(_, radius) => write!(f, "r=\"{}\"", short(*radius))?,
        Outline::Boxes(boxes) => {
            write!(f, "shape-rendering=\"crispEdges\" d=\"")?;
            for [from, to] in boxes {
                let [left, top, right, bottom] = [from.x, from.y, to.x, to.y].map(short);
                write!(f, "M{left} {top}H{right}V{bottom}H{left}Z")?;
            }
            write!(f, "\"")?;
        }
    }
    if let Some(color) = figure.fill {
        write_paint(f, "fill", color)?;
    }
    if let Some((color, width)) = figure.stroke {
        write_paint(f, "stroke", color)?;
        write!(f, " stroke-width=\"{}\"", short(width))?;
    }
    if let Outline::Moving(motion, _) = &figure.outline {
        f.write_str(">")?;
        write_motion(f, motion)?;
        return writeln!(f, "</{tag}>");
    }
    match &figure.title {
        Some(title) => {
            // XML cannot hold these characters, even escaped.
            let title = title
                .replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
            writeln!(f, "><title>{}</title></{tag}>", quick_xml::escape::escape(&title))
        }
        None => writeln!(f, "/>"),
    }
}

fn write_motion(f: &mut Formatter<'_>, motion: &Motion) -> fmt::Result {
    let Motion { points, first_frame, frames, frame_seconds } = motion;
    let (last_frame, whole) = (first_frame + points.len() - 1, (frames - 1) as f64);
    let timing = format!("dur=\"{:.3}s\" repeatCount=\"indefinite\"", whole * frame_seconds);
    write!(f, "<animateMotion {timing} calcMode=\"linear\" values=\"")?;
    for frame in 0..*frames {
        let Point { x, y } = points[frame.clamp(*first_frame, last_frame) - first_frame];
        write!(f, "{}{x:.1},{y:.1}", if frame == 0 { "" } else { ";" })?;
    }
    f.write_str("\"/>")?;
    if points.len() == *frames {
        return Ok(());
    }
    let [from, to] = [*first_frame, last_frame].map(|frame| frame as f64 / whole);
    write!(
        f,
        "<animate attributeName=\"opacity\" {timing} calcMode=\"discrete\" values=\"0;1;0\" \
         keyTimes=\"0;{from:.4};{to:.4}\"/>"
    )
}

fn write_lines(f: &mut Formatter<'_>, lines: &[Vec<Point>], end: &str) -> fmt::Result {
    write!(f, "d=\"")?;
    for line in lines {
        for (index, Point { x, y }) in line.iter().enumerate() {
            write!(f, "{}{} {}", if index == 0 { 'M' } else { 'L' }, short(*x), short(*y))?;
        }
        f.write_str(end)?;
    }
    write!(f, "\"")
}

fn write_paint(
    f: &mut Formatter<'_>,
    part: &str,
    [red, green, blue, opacity]: Color,
) -> fmt::Result {
    write!(f, " {part}=\"#{red:02x}{green:02x}{blue:02x}\"")?;
    if opacity < u8::MAX {
        write!(f, " {part}-opacity=\"{}\"", short(f64::from(opacity) / 255.0))?;
    }
    Ok(())
}
