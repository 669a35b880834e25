//! Keeps each tab's scene in a store as it changes, so that a page that is reloaded has it again.

use std::time::Duration;

use eframe::egui::Context;
use taut_map::Map;
use web_time::Instant;

use super::tabs::{Tab, Tabs};
use crate::chrome::notice::Notice;

/// The key of the name of the tab that is shown. Each tab's scene is under its name.
const SHOWN: &str = "shown";
/// A scene is kept once it has stood still for this many times as long as keeping it takes, so that
/// a large one does not hold up a run of edits.
const REST: u32 = 10;
/// A scene that is kept in less than this needs no rest.
const QUICK: Duration = Duration::from_millis(10);

pub type Store = Box<dyn FnMut(&str, &str)>;

pub struct Keeper {
    store: Store,
    shown: Tab,
    entries: [Entry; Tab::ALL.len()],
}

struct Entry {
    kept: u64,
    /// The latest revision, and when it was last seen to change.
    seen: (u64, Instant),
    cost: Duration,
}

impl Keeper {
    /// Brings back what was kept, and gives a message if there was anything.
    pub fn new(tabs: &mut Tabs, kept: &[(String, String)], store: Store) -> (Self, Option<Notice>) {
        let value = |key| kept.iter().find(|entry| entry.0 == key).map(|entry| &entry.1);
        let mut notice = None;
        for scene in Tab::ALL.into_iter().filter_map(|tab| value(tab.name())) {
            match Map::from_scene(scene).map_err(|error| error.to_string()).map(|it| tabs.open(it))
            {
                Ok(None) => {
                    let advice = "This browser has kept it. Examples has others.";
                    notice.get_or_insert(Notice::new("Your last scene", [advice]));
                }
                Ok(Some(cause)) | Err(cause) => {
                    notice = Some(Notice::failure("A scene could not be brought back", cause));
                }
            }
        }
        let is_shown = |tab: &Tab| value(SHOWN).is_some_and(|name| name == tab.name());
        tabs.shown = Tab::ALL.into_iter().find(is_shown).unwrap_or(tabs.shown);
        let entries = Tab::ALL.map(|tab| tabs.mode(tab).revision()).map(|kept| Entry {
            kept,
            seen: (kept, Instant::now()),
            cost: Duration::ZERO,
        });
        (Self { store, shown: tabs.shown, entries }, notice)
    }

    pub fn follow(&mut self, context: &Context, tabs: &Tabs) {
        let is_dragging = context.input(|input| input.pointer.any_down());
        for (tab, entry) in Tab::ALL.into_iter().zip(&mut self.entries) {
            let revision = tabs.mode(tab).revision();
            if is_dragging || revision != entry.seen.0 {
                entry.seen = (revision, Instant::now());
            }
            let rest = if entry.cost < QUICK { Duration::ZERO } else { REST * entry.cost };
            match rest.checked_sub(entry.seen.1.elapsed()).filter(|wait| !wait.is_zero()) {
                _ if is_dragging || revision == entry.kept => {}
                Some(wait) => context.request_repaint_after(wait),
                None => entry.keep(tab, tabs, &mut self.store),
            }
        }
        if std::mem::replace(&mut self.shown, tabs.shown) != tabs.shown {
            (self.store)(SHOWN, tabs.shown.name());
        }
    }

    /// Keeps what is still waiting.
    pub fn flush(&mut self, tabs: &Tabs) {
        for (tab, entry) in Tab::ALL.into_iter().zip(&mut self.entries) {
            if tabs.mode(tab).revision() != entry.kept {
                entry.keep(tab, tabs, &mut self.store);
            }
        }
    }
}

impl Entry {
    fn keep(&mut self, tab: Tab, tabs: &Tabs, store: &mut Store) {
        let (clock, mode) = (Instant::now(), tabs.mode(tab));
        if let Ok(scene) = mode.setup().attached_to(mode.map()).to_scene() {
            store(tab.name(), &scene);
        }
        (self.kept, self.cost) = (mode.revision(), clock.elapsed());
    }
}
