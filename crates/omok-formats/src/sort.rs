//! One stable sort for every list that is seldom sorted.
//!
//! The standard sort is compiled again for each type and key, at 2 KiB of the web page's weight a
//! time. Sorting indices through a function pointer needs it only once.

use std::cmp::Ordering;

pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = order(items.len(), &|a, b| compare(&items[a], &items[b]));
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    indices
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_sorts_as_the_standard_sort_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut ours = Vec::from_iter((0..length).map(|index| (rng.u8(..20), index)));
            let mut theirs = ours.clone();
            super::sort_by(&mut ours, |a, b| a.0.cmp(&b.0));
            theirs.sort_by_key(|item| item.0);
            assert_eq!(ours, theirs);
        }
    }
}
