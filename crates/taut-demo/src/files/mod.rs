//! Opening and saving maps.

mod bundle;
mod dialog;
mod opener;
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
mod platform;
mod reading;
mod saver;
mod source;

pub use self::opener::Opener;
pub use self::reading::Reading;
pub use self::saver::Saver;
pub use self::source::Source;
