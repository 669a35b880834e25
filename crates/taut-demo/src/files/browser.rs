//! Files that a browser uploads and downloads.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use eframe::egui::{Context, DroppedFileHandle};
use js_sys::{Array, Uint8Array};
use taut_formats::{Encoded, Error};
use taut_map::Map;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use super::source::{Arrival, Source, file_name};

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    /// An array of `[name, bytes]`.
    #[wasm_bindgen(catch)]
    async fn upload() -> Result<JsValue, JsValue>;

    fn download(name: &str, bytes: &[u8]);
}

pub fn fetch(dropped: Vec<DroppedFileHandle>, arrivals: Sender<Arrival>, context: &Context) {
    deliver(arrivals, context, async move {
        let mut sources = Vec::new();
        for file in dropped {
            let bytes = file.bytes_async().await;
            let bytes = bytes.map_err(|error| format!("{}: {error}", file.path().display()))?;
            sources.push(Source { path: file.path().to_owned(), bytes: Some(bytes) });
        }
        Ok(sources)
    });
}

pub fn choose_files(arrivals: Sender<Arrival>, context: &Context) {
    deliver(arrivals, context, async {
        let files = upload().await.map_err(|error| format!("{error:?}"))?;
        let sources =
            Array::from(&files).into_iter().map(|file| Array::from(&file)).map(|file| Source {
                path: file.get(0).as_string().unwrap_or_default().into(),
                bytes: Some(Uint8Array::new(&file.get(1)).to_vec()),
            });
        Ok(sources.collect())
    });
}

fn deliver(
    arrivals: Sender<Arrival>,
    context: &Context,
    files: impl Future<Output = Arrival> + 'static,
) {
    let context = context.clone();
    spawn_local(async move {
        arrivals.send(files.await).ok();
        context.request_repaint();
    });
}

/// The browser decides where downloads go.
pub fn choose_target(_: &Path) -> Option<PathBuf> {
    None
}

pub fn save(_: &Map, encoded: Encoded) -> Result<(), Error> {
    encoded.files.iter().for_each(|(name, bytes)| download(&file_name(name), bytes));
    Ok(())
}
