//! Random choices. They are not fit for secrets.

use foldhash::HashMap;
use heddle::text::TextBuf;
use heddle::*;

use crate::lang::kiwi::value::{Integer, View, append, invalid_operation, number_of, view};

/// The state of a SplitMix64 generator, once it has been seeded.
#[derive(Default)]
struct Seed(Option<u64>);

/// Entropy, or the time where the host grants none.
fn first_seed(cx: &mut Context) -> u64 {
    let mut bytes = [0; 8];
    match cx.host().fill_random(&mut bytes) {
        Ok(()) => u64::from_ne_bytes(bytes),
        Err(_) => cx.host().time(Clock::Wall).map_or(0, |time| time.as_nanos() as u64),
    }
}

fn next_bits(cx: &mut Context) -> u64 {
    let state = cx.state::<Seed>().0.unwrap_or_else(|| first_seed(cx)).wrapping_add(0x9e37_79b9_7f4a_7c15);
    cx.state::<Seed>().0 = Some(state);
    let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

/// A number from 0 to `most`, each as likely as any other.
pub(super) fn up_to(cx: &mut Context, most: u64) -> u64 {
    let mask = u64::MAX.unbounded_shr(most.leading_zeros());
    std::iter::repeat_with(|| next_bits(cx) & mask).find(|&drawn| drawn <= most).unwrap_or(most)
}

/// Draws so many indices of a sequence, which may repeat.
fn draw(
    cx: &mut Context,
    len: usize,
    count: i64,
    mut keep: impl FnMut(&mut Context, usize) -> Result<()>,
) -> Result<()> {
    cx.reserve(count.max(0) as usize, size_of::<Value>())?;
    (0..count).try_for_each(|_| {
        let last = len.checked_sub(1).ok_or_else(|| invalid_operation(cx, "There is nothing to choose from."))?;
        cx.poll()?;
        let index = up_to(cx, last as u64) as usize;
        cx.scope(|cx| keep(cx, index))
    })
}

#[natives]
impl Random {
    /// A number between two, or so many draws from a string or a list. Otherwise a float below 1.
    fn random<'v>(cx: &mut Context<'v>, valueX: OrNone<Value<'v>>, valueY: OrNone<Value<'v>>) -> Result<Value<'v>> {
        let [x, y] = [valueX, valueY].map(|value| value.0.unwrap_or(Value::NONE));
        Ok(match (view(cx, x), view(cx, y)) {
            (View::Integer(x), View::Integer(y)) => {
                x.min(y).wrapping_add_unsigned(up_to(cx, x.abs_diff(y))).into_value(cx)
            }
            (View::String(alphabet), View::Integer(count)) => {
                let mut out = TextBuf::new();
                draw(cx, alphabet.count(), count, |cx, index| append(cx, &mut out, alphabet.part(index, index + 1)))?;
                *cx.string(out)
            }
            (View::List(pool), View::Integer(count)) => {
                let drawn = List::new(cx, &[]);
                draw(cx, pool.len(cx), count, |cx, index| drawn.push(cx, cx.pin(pool.items(cx)[index])))?;
                *drawn
            }
            _ => {
                let (x, y) = number_of(x).zip(number_of(y)).unwrap_or((0.0, 1.0));
                let fraction = (next_bits(cx) >> 11) as f64 / (1_u64 << 53) as f64;
                Value::float(x.min(y) + (x - y).abs() * fraction)
            }
        })
    }

    /// So many different integers between two, or none if there are too few.
    fn random_set(cx: &mut Context, range_start: Integer, range_end: Integer, size: Integer) -> Result<Vec<i64>> {
        let (least, last) = (range_start.0.min(range_end.0), range_start.0.abs_diff(range_end.0));
        let size = u64::try_from(size.0).ok().filter(|size| size.saturating_sub(1) <= last).unwrap_or(0);
        cx.reserve(size as usize, 64)?;
        // The start of a shuffle, which records only the places that it has disturbed.
        let mut moved = HashMap::default();
        let choose = |place: u64| {
            cx.poll()?;
            let other = place + up_to(cx, last - place);
            let displaced = moved.get(&place).copied().unwrap_or(place);
            Ok(least.wrapping_add_unsigned(moved.insert(other, displaced).unwrap_or(other)))
        };
        (0..size).map(choose).collect()
    }
}
