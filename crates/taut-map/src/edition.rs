use std::sync::atomic::{AtomicU64, Ordering};

/// Editions are drawn from one count for all maps, far above any revision of a world.
static NEXT: AtomicU64 = AtomicU64::new(1 << 63);

/// Tells one state of a map from every other, where no world's revision does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edition(u64);

impl Edition {
    pub fn new() -> Self {
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    pub fn number(self) -> u64 {
        self.0
    }
}
