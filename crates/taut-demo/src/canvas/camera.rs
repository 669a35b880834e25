use eframe::egui::{Event, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};
use taut::{Bounds, Point};

/// How far one can zoom out and in from the whole scene. Beyond that, `f32` pixels lose their place.
const ZOOM_RANGE: [f64; 2] = [0.1, 5000.0];
/// It has room for the name of an end that lies on the scene's edge.
const FRAME_MARGIN: f32 = 28.0;
/// Windows's default, which is the longest of the desktops'.
const DOUBLE_CLICK_SECONDS: f64 = 0.5;
const DOUBLE_CLICK_PIXELS: f32 = 6.0;

/// Which part of a map the canvas shows.
#[derive(Clone, Copy)]
pub struct Camera {
    rect: Rect,
    home: Bounds,
    /// What was last fitted into the view.
    fitted: Bounds,
    center: Point,
    /// 1 when `fitted` just fits.
    zoom: f64,
    scale: f64,
    y_sign: f64,
    /// When and where the left button last went down.
    last_press: Option<(f64, Pos2)>,
}

/// What the pointer did on the canvas in this frame, in the map's units.
#[derive(Clone, Copy)]
pub struct Pointer {
    /// Where it is, if it is over the canvas or dragging from it.
    pub at: Option<Point>,
    /// Where the left button went down.
    pub press: Option<Point>,
    /// Whether that press is the second of a double click.
    pub is_repeat: bool,
    pub is_down: bool,
    pub right_clicked: bool,
}

impl Default for Camera {
    fn default() -> Self {
        let home = Bounds { min: Point::default(), max: Point::default() };
        Self {
            rect: Rect::ZERO,
            home,
            fitted: home,
            center: home.min,
            zoom: 1.0,
            scale: 1.0,
            y_sign: -1.0,
            last_press: None,
        }
    }
}

impl Camera {
    /// Takes the rest of `ui` as the canvas, and lets the user pan and zoom it.
    ///
    /// `home` is the whole scene. The view goes back to it whenever it changes.
    pub fn interact(&mut self, ui: &mut Ui, home: Bounds, is_y_down: bool) -> Pointer {
        let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
        (self.rect, self.y_sign) = (response.rect, if is_y_down { 1.0 } else { -1.0 });
        if self.home != home {
            self.home = home;
            self.fit(home);
        }
        self.set_zoom(self.zoom);
        self.navigate(ui, &response);

        let right_clicked = response.secondary_clicked();
        let is_here = response.contains_pointer() || response.dragged();
        ui.input(|input| {
            let press = input.events.iter().find_map(|event| match *event {
                Event::PointerButton {
                    pos, button: PointerButton::Primary, pressed: true, ..
                } => Some(pos).filter(|&pos| is_here && self.rect.contains(pos)),
                _ => None,
            });
            let last = press.and_then(|press| self.last_press.replace((input.time, press)));
            let is_repeat = last.zip(press).is_some_and(|((time, last), press)| {
                input.time - time < DOUBLE_CLICK_SECONDS
                    && last.distance(press) < DOUBLE_CLICK_PIXELS
            });
            Pointer {
                is_repeat,
                at: input.pointer.interact_pos().filter(|_| is_here).map(|at| self.to_map(at)),
                press: press.map(|press| self.to_map(press)),
                is_down: input.pointer.primary_down(),
                right_clicked,
            }
        })
    }

    fn navigate(&mut self, ui: &Ui, response: &Response) {
        if response.dragged_by(PointerButton::Secondary)
            || response.dragged_by(PointerButton::Middle)
        {
            self.pan(response.drag_delta());
        }
        let Some(pointer) = response.hover_pos() else { return };
        let (factor, touch) = ui.input(|input| {
            (
                input.zoom_delta() * (input.smooth_scroll_delta().y / 250.0).exp(),
                input.multi_touch(),
            )
        });
        if let Some(touch) = touch {
            self.pan(touch.translation_delta);
        }
        if factor != 1.0 {
            let anchor = self.to_map(pointer);
            self.set_zoom(self.zoom * f64::from(factor));
            self.shift(anchor - self.to_map(pointer));
        }
    }

    fn set_zoom(&mut self, zoom: f64) {
        let room = (self.rect.size() - Vec2::splat(2.0 * FRAME_MARGIN)).max(Vec2::splat(1.0));
        let across = f64::from(room.x) / self.fitted.width();
        self.zoom = zoom.clamp(ZOOM_RANGE[0], ZOOM_RANGE[1]);
        self.scale = self.zoom * across.min(f64::from(room.y) / self.fitted.height());
    }

    fn pan(&mut self, by: Vec2) {
        self.shift(Point::new(by.x.into(), self.y_sign * f64::from(by.y)) * -self.pixel());
    }

    pub fn shift(&mut self, by: Point) {
        self.center += by;
    }

    pub fn fit(&mut self, bounds: Bounds) {
        (self.fitted, self.center, self.zoom) = (bounds, bounds.center(), 1.0);
    }

    /// The size of a logical pixel in the map's units.
    pub fn pixel(&self) -> f64 {
        1.0 / self.scale
    }

    /// A length of the map in logical pixels.
    pub fn pixels(&self, length: f64) -> f32 {
        (length * self.scale) as f32
    }

    #[inline]
    pub fn to_screen(self, point: Point) -> Pos2 {
        let offset = (point - self.center) * self.scale;
        self.rect.center() + vec2(offset.x as f32, (self.y_sign * offset.y) as f32)
    }

    fn to_map(self, position: Pos2) -> Point {
        let offset = position - self.rect.center();
        self.center + Point::new(offset.x.into(), self.y_sign * f64::from(offset.y)) * self.pixel()
    }

    pub fn visible(&self) -> Bounds {
        let half = Point::new(self.rect.width().into(), self.rect.height().into()) * 0.5;
        Bounds { min: self.center - half * self.pixel(), max: self.center + half * self.pixel() }
    }
}
