//! What the page's script sees.

use eframe::egui::FontData;
use eframe::web_sys::HtmlCanvasElement;
use eframe::{WebOptions, WebRunner};
use js_sys::Array;
use taut_demo::Playground;
use wasm_bindgen::prelude::*;

/// A playground that runs on a canvas.
#[wasm_bindgen]
pub struct Page {
    runner: WebRunner,
}

#[wasm_bindgen(raw_module = "./store.js")]
extern "C" {
    /// An array of `[key, text]`.
    async fn kept() -> JsValue;

    fn keep(key: &str, text: &str);
}

/// Runs the playground on a canvas, with the scenes that the browser has kept.
#[wasm_bindgen]
pub async fn start(canvas: HtmlCanvasElement, font: Vec<u8>) -> Result<Page, JsValue> {
    let entries = Array::from(&kept().await).into_iter().map(|entry| Array::from(&entry));
    let entries = entries.filter_map(|it| Some((it.get(0).as_string()?, it.get(1).as_string()?)));
    let mut playground = Playground::default();
    playground.keep_scenes(&Vec::from_iter(entries), keep);
    let runner = WebRunner::new();
    let create: eframe::AppCreator = Box::new(|creation| {
        taut_demo::install_font(&creation.egui_ctx, FontData::from_owned(font));
        Ok(Box::new(playground))
    });
    runner.start(canvas, WebOptions::default(), create).await?;
    Ok(Page { runner })
}

#[wasm_bindgen]
impl Page {
    /// Keeps any scene that is still waiting to be. Call this when the page is hidden.
    pub fn flush(&self) {
        self.runner.app_mut::<Playground>().into_iter().for_each(|mut it| it.flush_scenes());
    }

    /// Shows the example of a name from the next frame on, and tells whether there is one.
    pub fn example(&self, name: &str) -> bool {
        self.runner.app_mut::<Playground>().is_some_and(|mut it| it.open_example(name))
    }

    /// The length of the path on show, if there is one.
    pub fn length(&self) -> Option<f64> {
        Some(self.runner.app_mut::<Playground>()?.path()?.length)
    }

    /// The text of a scene file of the map on show, without the ends and options.
    pub fn map(&self) -> Option<String> {
        self.runner.app_mut::<Playground>()?.map().to_scene().ok()
    }

    /// Where a point of the map is on the canvas, as x and y.
    pub fn place(&self, x: f64, y: f64) -> Option<Vec<f32>> {
        let place = self.runner.app_mut::<Playground>()?.to_screen([x, y]);
        Some(vec![place.x, place.y])
    }

    /// The x and y of the start, and then of the goal.
    pub fn ends(&self) -> Option<Vec<f64>> {
        let [start, goal] = self.runner.app_mut::<Playground>()?.ends()?;
        Some(vec![start.x, start.y, goal.x, goal.y])
    }

    /// The processor's milliseconds for the last frame.
    #[wasm_bindgen(js_name = frameTime)]
    pub fn frame_time(&self) -> Option<f64> {
        Some(self.runner.app_mut::<Playground>()?.last_frame_time()?.as_secs_f64() * 1e3)
    }
}
