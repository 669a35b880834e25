//! The application: its state, and what happens in a frame.

mod keeper;
mod tabs;
mod top_bar;
mod window;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Duration;

use eframe::egui::{Context, Pos2, Ui};
use taut::Point;
use taut_map::Map;

use self::keeper::Keeper;
use self::tabs::{Tab, Tabs};
use crate::canvas;
use crate::chrome::notice::Notice;
use crate::chrome::theme;
use crate::examples::{self, Example};
use crate::files::{Opener, Reading, Saver, Source};
use crate::mode::{ShownAgent, ShownPath};
use crate::setup::Setup;

const PANEL_WIDTH: f32 = 272.0;
/// The figure for a frame's time is the median of this many.
const TIMED_FRAMES: usize = 9;

/// The application.
pub struct Playground {
    tabs: Tabs,
    opener: Opener,
    saver: Option<Saver>,
    keeper: Option<Keeper>,
    /// The last message, and the tab and the revision that it is about.
    notice: Option<(Notice, (Tab, u64))>,
    has_theme: bool,
    /// Whether a narrow window shows the controls instead of the canvas.
    shows_controls: bool,
    /// The processor's time for each of the last frames, the latest first.
    frame_times: VecDeque<Duration>,
}

impl Default for Playground {
    fn default() -> Self {
        let (tabs, opener, frame_times) = Default::default();
        let (saver, keeper, notice, has_theme, shows_controls) = (None, None, None, false, false);
        let mut playground =
            Self { tabs, opener, saver, keeper, notice, has_theme, shows_controls, frame_times };
        playground.tell(examples::ALL[0].notice());
        #[cfg(target_family = "wasm")]
        warm_up();
        playground
    }
}

/// Runs a search on a spare scene. A browser compiles each function at its first call, which is no
/// part of a search's time.
#[cfg(target_family = "wasm")]
fn warm_up() {
    let spare = examples::letters();
    let query = spare.ends_on_map().query(spare.options.travel());
    std::hint::black_box(spare.stage.map().find_until(&query, || false)).ok();
}

impl Playground {
    /// Opens a map in the next frame. If that fails, the window says why.
    pub fn open(&mut self, map: impl Into<PathBuf>, reading: Reading) {
        self.opener.request(Source::on_disk(map), reading);
    }

    /// Shows the example of a name, and tells whether there is one.
    pub fn open_example(&mut self, name: &str) -> bool {
        let example = examples::ALL.iter().find(|example| example.name == name);
        example.map(|example| self.show_example(example)).is_some()
    }

    /// Brings back the scenes that were `kept`, and from now on gives `store` a key and a text for
    /// each that changes.
    pub fn keep_scenes(
        &mut self,
        kept: &[(String, String)],
        store: impl FnMut(&str, &str) + 'static,
    ) {
        let (keeper, notice) = Keeper::new(&mut self.tabs, kept, Box::new(store));
        self.keeper = Some(keeper);
        notice.into_iter().for_each(|notice| self.tell(notice));
    }

    /// Stores at once any large scene that was waiting for a pause in the edits.
    pub fn flush_scenes(&mut self) {
        self.keeper.iter_mut().for_each(|keeper| keeper.flush(&self.tabs));
    }

    /// The current tab's path, unless it is still being searched for.
    pub fn path(&self) -> Option<ShownPath> {
        self.tabs.current().route().map(ShownPath::from)
    }

    /// The current tab's start and goal, in the map's units.
    pub fn ends(&self) -> Option<[Point; 2]> {
        match self.tabs.current().setup() {
            Setup::Path { ends, .. } => Some([ends.start, ends.goal]),
            Setup::Crowd { .. } => None,
        }
    }

    /// The agents of the Crowd tab.
    pub fn agents(&self) -> Vec<ShownAgent> {
        self.tabs.crowd.agents()
    }

    /// The current tab's map.
    pub fn map(&self) -> &Map {
        self.tabs.current().map()
    }

    /// Where a point of the map is in the window.
    pub fn to_screen(&self, point: impl Into<Point>) -> Pos2 {
        self.tabs.current().camera().to_screen(canvas::to_drawn(self.map(), point.into()))
    }

    /// The processor's time for the last frame, drawing included.
    pub fn last_frame_time(&self) -> Option<Duration> {
        self.frame_times.front().copied()
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let context = &ui.ctx().clone();
        // The font is there from the next pass on.
        if !std::mem::replace(&mut self.has_theme, true) {
            theme::install(context);
            return context.request_repaint();
        }
        self.receive_files(context);
        self.tabs.current_mut().work(context);
        self.show_window(ui);
        self.show_dialogs(context);
        // On a narrow window the canvas grows when a message goes, so that waits for a drag to end.
        let (subject, is_dragging) = (self.subject(), context.input(|it| it.pointer.any_down()));
        if !is_dragging && self.notice.take_if(|(_, about)| *about != subject).is_some() {
            context.request_repaint();
        }
        self.keeper.iter_mut().for_each(|keeper| keeper.follow(context, &self.tabs));
    }

    fn subject(&self) -> (Tab, u64) {
        (self.tabs.shown, self.tabs.current().revision())
    }

    /// Shows a message until the scene changes.
    fn tell(&mut self, notice: Notice) {
        self.notice = Some((notice, self.subject()));
    }

    fn show_example(&mut self, example: &Example) {
        self.tabs.set((example.make)());
        self.tell(example.notice());
        self.shows_controls = false;
    }

    fn receive_files(&mut self, context: &Context) {
        let Some((map, mut notice)) = self.opener.receive(context) else { return };
        self.shows_controls &= map.is_none();
        notice.lines.extend(map.and_then(|map| self.tabs.open(map)));
        self.saver = None;
        self.tell(notice);
    }

    fn show_dialogs(&mut self, context: &Context) {
        let failure = self.notice.as_ref().map(|it| &it.0).filter(|notice| notice.is_failure);
        self.opener.show(context, failure);
        if let Some(saved) = self.saver.as_mut().and_then(|saver| saver.show(context)) {
            self.saver = None;
            saved.into_iter().for_each(|notice| self.tell(notice));
        }
    }

    fn frame_time(&self) -> Option<Duration> {
        let mut times = Vec::from(self.frame_times.clone());
        times.sort();
        times.get(times.len().saturating_sub(1) / 2).copied()
    }
}

impl eframe::App for Playground {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        if let Some(latest) =
            frame.info().cpu_usage.and_then(|s| Duration::try_from_secs_f32(s).ok())
        {
            self.frame_times.push_front(latest);
            self.frame_times.truncate(TIMED_FRAMES);
        }
        self.show(ui);
    }

    /// Lets the page's script reach the playground.
    #[cfg(target_family = "wasm")]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}
