//! Line drawings on a square from -8 to 8.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::theme;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Move,
    Rotate,
    Polygon,
    Wall,
    Circle,
    Delete,
    Bricks,
    Terrain,
    Eraser,
    Door,
    Link,
    Select,
    LeftButton,
    RightButton,
    Wheel,
    Logo,
}

impl Icon {
    pub fn paint(self, painter: &Painter, center: Pos2, color: Color32) {
        let stroke = Stroke::new(1.4, color);
        let at = |[x, y]: [f32; 2]| center + vec2(x, y);
        let all = |points: &[[f32; 2]]| points.iter().copied().map(at).collect::<Vec<_>>();
        let line = |points: &[[f32; 2]]| painter.line(all(points), stroke);
        let ring = |points: &[[f32; 2]]| painter.add(Shape::closed_line(all(points), stroke));
        match self {
            Self::Move => {
                for way in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
                    let (tip, back, side) = (center + way * 8.0, way * 2.8, way.rot90() * 2.8);
                    painter.line_segment([center, tip], stroke);
                    painter.line(vec![tip - back + side, tip, tip - back - side], stroke);
                }
            }
            Self::Rotate => {
                let arc =
                    (1..=22).map(|step| center + Vec2::angled(step as f32 * TAU / 24.0) * 7.0);
                painter.line(arc.collect(), stroke);
                line(&[[6.8, -8.0], [6.8, -3.0], [1.8, -3.0]]);
            }
            Self::Polygon => {
                ring(&[
                    [-8.0, -3.0],
                    [-1.0, -7.5],
                    [7.5, -5.0],
                    [2.0, 0.5],
                    [6.0, 7.0],
                    [-5.0, 7.0],
                ]);
            }
            Self::Wall => {
                let corners = [[-7.0, 6.0], [-3.0, -4.0], [3.0, 3.0], [7.0, -6.0]];
                line(&corners);
                painter.extend(corners.map(|corner| Shape::circle_filled(at(corner), 1.9, color)));
            }
            Self::Circle => {
                painter.circle_stroke(center, 6.8, stroke);
            }
            Self::Delete => {
                line(&[[-7.0, -4.5], [7.0, -4.5]]);
                line(&[[-2.5, -4.5], [-2.5, -7.5], [2.5, -7.5], [2.5, -4.5]]);
                line(&[[-5.0, -4.5], [-4.0, 7.5], [4.0, 7.5], [5.0, -4.5]]);
            }
            Self::Bricks => {
                for corner in [[-8.0, -7.0], [-8.0, 1.0], [0.0, 1.0]] {
                    painter.rect_filled(Rect::from_min_size(at(corner), vec2(7.0, 7.0)), 1, color);
                }
            }
            Self::Terrain => {
                ring(&[[-8.0, 6.0], [-2.5, -6.0], [1.5, 2.0], [4.0, -1.5], [8.0, 6.0]]);
            }
            Self::Eraser => {
                ring(&[[-7.5, 2.5], [2.0, -7.0], [7.5, -1.5], [-1.0, 7.0], [-3.0, 7.0]]);
                line(&[[-3.5, -1.5], [2.0, 4.0]]);
                line(&[[-1.0, 7.0], [7.5, 7.0]]);
            }
            Self::Door => {
                line(&[
                    [-7.5, 7.5],
                    [-4.5, 7.5],
                    [-4.5, -7.5],
                    [4.5, -7.5],
                    [4.5, 7.5],
                    [7.5, 7.5],
                ]);
                painter.circle_filled(at([1.5, 0.5]), 1.3, color);
            }
            Self::Link => {
                let arc = (0..=12).map(|step| Vec2::angled(-(step as f32) * TAU / 24.0));
                painter
                    .line(arc.map(|way| at([6.5 * way.x, 4.0 + 10.0 * way.y])).collect(), stroke);
                painter.extend([-6.5, 6.5].map(|x| Shape::circle_filled(at([x, 5.0]), 2.4, color)));
            }
            Self::Select => {
                for [x, y] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
                    line(&[[3.0 * x, 7.0 * y], [7.0 * x, 7.0 * y], [7.0 * x, 3.0 * y]]);
                }
                painter.circle_filled(center, 2.4, color);
            }
            Self::LeftButton | Self::RightButton | Self::Wheel => {
                self.mouse(painter, center, color)
            }
            Self::Logo => {
                painter.circle_filled(at([0.0, 0.0]), 5.5, theme::OBSTACLE);
                let over = (-3..=3).map(|step| Vec2::angled(step as f32 * 0.35 - TAU / 4.0) * 8.0);
                let ends = [at([-13.0, 6.0]), at([13.0, 6.0])];
                let string = [ends[0]].into_iter().chain(over.map(|v| center + v)).chain([ends[1]]);
                painter.line(string.collect(), Stroke::new(2.5, theme::PATH));
                painter.extend(ends.map(|end| Shape::circle_filled(end, 3.0, color)));
            }
        }
    }

    fn mouse(self, painter: &Painter, center: Pos2, color: Color32) {
        let body = Rect::from_center_size(center, vec2(13.0, 18.0));
        let buttons = body.split_top_bottom_at_y(center.y).0;
        let (left, right) = buttons.split_left_right_at_fraction(0.5);
        let lit = match self {
            Self::LeftButton => left,
            Self::RightButton => right,
            _ => Rect::from_center_size(buttons.center() + vec2(0.0, 2.0), vec2(3.0, 7.0)),
        };
        painter.with_clip_rect(lit).rect_filled(body, 6, theme::ACCENT);
        painter.rect_stroke(body, 6, Stroke::new(1.2, color), StrokeKind::Inside);
    }
}
