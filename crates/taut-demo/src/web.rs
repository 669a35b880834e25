//! What the page's script sees.

use eframe::web_sys::HtmlCanvasElement;
use eframe::{WebOptions, WebRunner};
use taut_demo::Playground;
use wasm_bindgen::prelude::*;

/// A playground that runs on a canvas.
#[wasm_bindgen]
pub struct Page {
    runner: WebRunner,
}

/// Runs the playground on a canvas.
#[wasm_bindgen]
pub async fn start(canvas: HtmlCanvasElement) -> Result<Page, JsValue> {
    let runner = WebRunner::new();
    let create: eframe::AppCreator = Box::new(|_| Ok(Box::new(Playground::default())));
    runner.start(canvas, WebOptions::default(), create).await?;
    Ok(Page { runner })
}

#[wasm_bindgen]
impl Page {
    /// The length of the path on show, if there is one.
    pub fn length(&self) -> Option<f64> {
        Some(self.runner.app_mut::<Playground>()?.path()?.length)
    }

    /// Where the goal is on the canvas, as x and y.
    pub fn goal(&self) -> Option<Vec<f32>> {
        let playground = self.runner.app_mut::<Playground>()?;
        let goal = playground.to_screen(playground.ends()?[1]);
        Some(vec![goal.x, goal.y])
    }
}
