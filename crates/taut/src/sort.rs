//! Sorts that share their code in WebAssembly.
//!
//! Each use of a standard sort is compiled anew, to about 6 kB, which a web page has to download.
//! So there these all sort indices by one of them. Elsewhere they are the standard ones.

use std::cmp::Ordering;

const SHARES_CODE: bool = cfg!(target_family = "wasm");

/// Stable sorts, which give the same order on every platform. For taut's own crates.
pub trait Sort<T> {
    /// As `sort`, for values that cannot be told apart if they are equal.
    fn order(&mut self)
    where
        T: Ord;

    /// As `sort_by`.
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// As `sort_by_key`.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    /// As `sort_by_cached_key`.
    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Sort<T> for [T] {
    #[inline]
    fn order(&mut self)
    where
        T: Ord,
    {
        if SHARES_CODE { by_indices(self, T::cmp) } else { self.sort_unstable() }
    }

    #[inline]
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        if SHARES_CODE { by_indices(self, compare) } else { self.sort_by(compare) }
    }

    #[inline]
    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        if SHARES_CODE {
            by_indices(self, |a, b| key(a).cmp(&key(b)))
        } else {
            self.sort_by_key(key)
        }
    }

    #[inline]
    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if SHARES_CODE { by_keys(self, key) } else { self.sort_by_cached_key(key) }
    }
}

fn by_indices<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    if items.len() > 1 {
        let sources = sorted_indices(items.len(), &mut |a, b| compare(&items[a], &items[b]));
        permute(sources, &mut |a, b| items.swap(a, b));
    }
}

fn by_keys<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let keys = Vec::from_iter(items.iter().map(key));
    let sources = sorted_indices(keys.len(), &mut |a, b| keys[a].cmp(&keys[b]));
    permute(sources, &mut |a, b| items.swap(a, b));
}

#[inline(never)]
fn sorted_indices(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Brings to each place the item that was at its source, one cycle after another.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..sources.len() {
        let mut place = first;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == first {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shared_sorts_are_the_standard_stable_one() {
        for (count, keys) in (0..100).flat_map(|count| [(count, 3), (count, 1000)]) {
            let key = |item: &u64| (item + count).wrapping_mul(0x9e37_79b9_7f4a_7c15) % keys;
            let [mut expected, mut compared, mut keyed] =
                [(); 3].map(|()| Vec::from_iter(0..count));
            expected.sort_by_key(key);
            by_indices(&mut compared, |a, b| key(a).cmp(&key(b)));
            by_keys(&mut keyed, key);
            assert_eq!([&compared, &keyed], [&expected; 2]);
        }
    }
}
