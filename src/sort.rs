//! A stable, adaptive merge sort whose only test is "less", which may fail or be inconsistent.
//!
//! It finds the runs that are in order already, lengthens short ones by binary insertion, and merges
//! them in the order of Munro and Wild's powersort. No answer of the test can make it lose an item,
//! though a failure can.

/// Input up to this long is sorted by insertion alone.
const MAX_INSERTED: usize = 63;
/// After this many items in a row from one run, a merge looks ahead for more.
const GALLOP_AFTER: usize = 7;

/// Sorts the items. If `less` fails, so does the sort, and some items may be lost.
pub fn merge_sort<T: Copy, E>(items: &mut [T], less: impl FnMut(T, T) -> Result<bool, E>) -> Result<(), E> {
    let (mut sorter, len) = (Sorter { less, spare: Vec::new() }, items.len());
    let mut shortest = len;
    while shortest > MAX_INSERTED {
        shortest = shortest.div_ceil(2);
    }
    // The start of each run that waits to be merged, and the depth of the boundary after it.
    let mut waiting: Vec<(usize, u32)> = Vec::new();
    let (mut start, mut end) = (0, sorter.make_run(items, shortest)?);
    loop {
        let next_end = end + sorter.make_run(&mut items[end..], shortest)?;
        let depth = if end == len { 0 } else { boundary_depth(start + end, end + next_end, len) };
        while let Some((earlier, _)) = waiting.pop_if(|&mut (_, deeper)| deeper >= depth) {
            sorter.merge(&mut items[earlier..end], start - earlier)?;
            start = earlier;
        }
        if end == len {
            return Ok(());
        }
        waiting.push((start, depth));
        (start, end) = (end, next_end);
    }
}

/// How many halvings of the whole leave two runs' midpoints, given doubled, in one part.
fn boundary_depth(left: usize, right: usize, len: usize) -> u32 {
    let fraction = |doubled: usize| (((doubled as u128) << 63) / len as u128) as u64;
    (fraction(left) ^ fraction(right)).leading_zeros()
}

/// How many items pass a test, given that those come first.
fn partition<T: Copy, E>(items: &[T], mut passes: impl FnMut(T) -> Result<bool, E>) -> Result<usize, E> {
    let (mut low, mut high) = (0, items.len());
    while low < high {
        let middle = low.midpoint(high);
        if passes(items[middle])? { low = middle + 1 } else { high = middle }
    }
    Ok(low)
}

/// The same, in a time that grows with the answer and not with the length.
fn gallop<T: Copy, E>(items: &[T], mut passes: impl FnMut(T) -> Result<bool, E>) -> Result<usize, E> {
    let (mut known, mut probe) = (0, 0);
    while probe < items.len() && passes(items[probe])? {
        (known, probe) = (probe + 1, probe * 2 + 1);
    }
    Ok(known + partition(&items[known..probe.min(items.len())], passes)?)
}

struct Sorter<T, F> {
    less: F,
    spare: Vec<T>,
}

impl<T: Copy, E, F: FnMut(T, T) -> Result<bool, E>> Sorter<T, F> {
    /// Sorts at least `shortest` items at the front, if there are so many, and says how many.
    fn make_run(&mut self, items: &mut [T], shortest: usize) -> Result<usize, E> {
        let natural = self.natural_run(items)?;
        let len = natural.max(shortest.min(items.len()));
        for next in natural..len {
            let item = items[next];
            let place = partition(&items[..next], |earlier| Ok(!(self.less)(item, earlier)?))?;
            items.copy_within(place..next, place + 1);
            items[place] = item;
        }
        Ok(len)
    }

    /// Where the items stop rising, from `end` on.
    fn rise(&mut self, items: &[T], mut end: usize) -> Result<usize, E> {
        while end < items.len() && !(self.less)(items[end], items[end - 1])? {
            end += 1;
        }
        Ok(end)
    }

    /// The length of the run at the front, which is turned round if it falls.
    fn natural_run(&mut self, items: &mut [T]) -> Result<usize, E> {
        let risen = self.rise(items, items.len().min(1))?;
        if risen == items.len() || (risen > 1 && (self.less)(items[0], items[risen - 1])?) {
            return Ok(risen);
        }
        // Each group of equal items is reversed on its own first, so that it ends up as it was.
        items[..risen].reverse();
        let (mut group, mut end) = (risen, risen + 1);
        while end < items.len() {
            if (self.less)(items[end], items[end - 1])? {
                items[group..end].reverse();
                group = end;
            } else if (self.less)(items[end - 1], items[end])? {
                break;
            }
            end += 1;
        }
        items[group..end].reverse();
        items[..end].reverse();
        self.rise(items, end)
    }

    /// Merges the sorted runs on either side of `middle`.
    fn merge(&mut self, items: &mut [T], middle: usize) -> Result<(), E> {
        let Self { less, spare } = self;
        let mut out = gallop(&items[..middle], |item| Ok(!less(items[middle], item)?))?;
        spare.clear();
        spare.extend_from_slice(&items[out..middle]);
        // The gap between `out` and `right` is always as long as `left`.
        let (mut left, mut right, mut streak, mut took_right) = (&spare[..], middle, 0, false);
        while let (Some(&first), Some(&second)) = (left.first(), items.get(right)) {
            let takes_right = less(second, first)?;
            (streak, took_right) = (if takes_right == took_right { streak + 1 } else { 1 }, takes_right);
            if takes_right {
                (items[out], right) = (second, right + 1);
            } else {
                (items[out], left) = (first, &left[1..]);
            }
            out += 1;
            if streak >= GALLOP_AFTER && takes_right {
                let count = gallop(&items[right..], |item| less(item, first))?;
                items.copy_within(right..right + count, out);
                (out, right) = (out + count, right + count);
            } else if streak >= GALLOP_AFTER {
                let count = gallop(left, |item| Ok(!less(second, item)?))?;
                items[out..out + count].copy_from_slice(&left[..count]);
                (out, left) = (out + count, &left[count..]);
            }
        }
        items[out..right].copy_from_slice(left);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::merge_sort;

    fn noise(seed: u64) -> impl FnMut() -> u64 {
        let mut state = seed;
        move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            state >> 33
        }
    }

    #[test]
    fn agrees_with_a_stable_sort() {
        for (len, spread) in (0..700).step_by(7).flat_map(|len| [(len, 3), (len, 1000)]) {
            let mut next = noise(len);
            let mut items: Vec<_> = (0..len).map(|tag| (next() % spread, tag)).collect();
            items[..len as usize / 2].sort_by_key(|&(key, _)| std::cmp::Reverse(key));
            let mut expected = items.clone();
            expected.sort_by_key(|&(key, _)| key);
            merge_sort(&mut items, |one, other| Ok::<_, ()>(one.0 < other.0)).unwrap();
            assert_eq!(items, expected);
        }
    }

    #[test]
    fn keeps_every_item_under_random_answers() {
        let (mut items, mut next): (Vec<_>, _) = ((0..1000).collect(), noise(1));
        merge_sort(&mut items, |_, _| Ok::<_, ()>(next().is_multiple_of(2))).unwrap();
        items.sort_unstable();
        assert!(items.into_iter().eq(0..1000));
    }

    #[test]
    fn compares_sorted_input_once_per_item() {
        let (mut items, mut comparisons): (Vec<_>, _) = ((0..1000).collect(), 0);
        let counting = |one, other| {
            comparisons += 1;
            Ok::<_, ()>(one < other)
        };
        merge_sort(&mut items, counting).unwrap();
        assert_eq!(comparisons, 999);
    }
}
