//! `_random`: the generator, and the hot methods of `random.Random`. Each draws what CPython's does.

mod draw;
mod twister;

use std::hash::BuildHasher;

use dashu_int::{IBig, UBig};
use heddle::bytecode::BinaryOp;
use heddle::*;
use sha2::{Digest, Sha512};

use self::draw::Source;
use self::twister::{Twister, WORDS};
use super::overflow;
use crate::lang::python::binary::Buffer;
use crate::lang::python::{ModuleDef, errors, text};

pub(super) static RANDOM: ModuleDef = ModuleDef {
    functions: &[Functions::ALL],
    classes: &[&GENERATOR],
    ..ModuleDef::new("_random", "The generator behind `random`.")
};

#[record(GENERATOR)]
struct Generator<'v> {
    twister: Data<'v, Twister>,
    /// A [`Source`], by its place in [`Source::ALL`].
    source: usize,
}

static GENERATOR: ClassDef =
    ClassDef::new("Random").module("_random").fields(Generator::FIELDS).members(&[Members::ALL]);

#[natives]
impl Functions {
    /// Bytes from the host that nobody can predict.
    fn entropy<'v>(cx: &mut Context<'v>, count: i64) -> Result<Bytes<'v>> {
        let count = usize::try_from(count).map_err(|_| cx.value_error("negative argument not allowed"))?;
        cx.reserve(count, 2)?;
        let mut bytes = vec![0; count];
        for chunk in bytes.chunks_mut(1 << 20) {
            cx.check_time()?;
            cx.host().fill_random(chunk).map_err(|error| errors::os_error(cx, &error, None))?;
        }
        Ok(Bytes::new(cx, &bytes))
    }

    /// The integer that some bytes stand for as a seed: they, and then their SHA-512 digest.
    fn stretch<'v>(cx: &mut Context<'v>, data: Buffer<'v>) -> Result<IBig> {
        let len = data.bytes(cx).len();
        cx.reserve(len, 2)?;
        let (mut bytes, mut digest) = (data.bytes(cx).into_owned(), Sha512::new());
        for chunk in bytes.chunks(1 << 20) {
            cx.check_time()?;
            digest.update(chunk);
        }
        bytes.extend(digest.finalize());
        Ok(UBig::from_be_bytes(&bytes).into())
    }
}

#[natives]
impl Members {
    /// A generator in the state that the seed 0 gives.
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _arguments: Args<'_, 'v>) -> Result<Generator<'v>> {
        Generator::create_as(cx, cls, &[*Data::new(cx, Twister::new(&[0])), Value::int(Source::of(cx, cls) as i32)])
    }

    /// Seeds the generator.
    fn __init__<'v>(cx: &mut Context<'v>, this: Generator<'v>, seed: OrNone<Value<'v>>) -> Result<()> {
        Self::seed(cx, this, seed)
    }

    /// Starts afresh from an integer, from the hash of another value, or from the host's entropy.
    fn seed<'v>(cx: &mut Context<'v>, this: Generator<'v>, n: OrNone<Value<'v>>) -> Result<()> {
        let seed = match n.0.map(|seed| (seed, Int::of(seed))) {
            Some((_, Some(int))) => int.to_big().into_owned(),
            Some((other, None)) => cx.hash(other)?.cast_unsigned().into(),
            None => fresh_seed(cx),
        };
        big::account(cx, 3 * big::words(&seed))?;
        let mut bytes = seed.into_parts().1.to_le_bytes().into_vec();
        bytes.resize(bytes.len().next_multiple_of(4).max(4), 0);
        let key: Vec<_> = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        *this.twister(cx).get_mut(cx) = Twister::new(&key);
        Ok(())
    }

    /// The generator's words, and then how many of them have been used.
    fn getstate<'v>(cx: &Context<'v>, this: Generator<'v>) -> Tuple<'v> {
        let Twister { words, position } = this.twister(cx).get(cx);
        let items: Vec<_> = words.iter().chain(&[*position as u32]).map(|&word| *cx.int(word)).collect();
        Tuple::new(cx, &items)
    }

    /// Goes back to a state that `getstate` gave.
    fn setstate<'v>(cx: &mut Context<'v>, this: Generator<'v>, state: Value<'v>) -> Result<()> {
        let state = Tuple::of(state).ok_or_else(|| cx.type_error("state vector must be a tuple"))?.items();
        if state.len() != WORDS + 1 {
            return Err(cx.value_error("state vector is the wrong size"));
        }
        let mut words = [0; WORDS];
        for (word, &item) in words.iter_mut().zip(state) {
            let item = Int::of(item).ok_or_else(|| cx.type_error("an integer is required"))?;
            let item =
                item.to_i128().and_then(|item| u64::try_from(item).ok()).ok_or_else(|| match item.is_negative() {
                    true => overflow(cx, "can't convert negative value to unsigned int"),
                    false => overflow(cx, "Python int too large to convert to C unsigned long"),
                })?;
            *word = item as u32;
        }
        let position = usize::try_from(cx.index_i64(state[WORDS])?).ok().filter(|&position| position <= WORDS);
        let position = position.ok_or_else(|| cx.value_error("invalid state"))?;
        *this.twister(cx).get_mut(cx) = Twister { words, position };
        Ok(())
    }

    /// A float from 0 up to, but not including, 1.
    fn random<'v>(cx: &mut Context<'v>, this: Generator<'v>) -> f64 {
        this.twister(cx).get_mut(cx).float()
    }

    /// An integer of `k` random bits.
    fn getrandbits<'v>(cx: &mut Context<'v>, this: Generator<'v>, k: Index<'v>) -> Result<Int<'v>> {
        let count = usize::try_from(k.0.saturate()).map_err(|_| cx.value_error("Cannot convert negative int"))?;
        this.own_bits(cx, count)
    }

    /// An integer from 0 up to, but not including, `n`.
    fn _randbelow<'v>(cx: &mut Context<'v>, this: Generator<'v>, n: Index<'v>) -> Result<Value<'v>> {
        if n.0.saturate() <= 0 {
            return Err(cx.value_error("the bound must be positive"));
        }
        this.below_unless_overridden(cx, n.0)
    }

    /// An item of `range(start, stop, step)`.
    fn randrange<'v>(
        cx: &mut Context<'v>,
        this: Generator<'v>,
        #[named] start: Index<'v>,
        #[named] stop: OrNone<Index<'v>>,
        #[named] step: Option<Index<'v>>,
    ) -> Result<Value<'v>> {
        let (start, step) = (start.0, step.map(|step| step.0).filter(|step| !step.is(Value::int(1))));
        match (stop.0, step) {
            (None, Some(_)) => Err(cx.type_error("Missing a non-None stop argument")),
            (None, None) if start.saturate() <= 0 => Err(cx.value_error("empty range for randrange()")),
            (None, None) => this.below(cx, start),
            (Some(Index(stop)), None) => {
                let drawn = this.between(cx, *start, *stop)?;
                drawn.ok_or_else(|| empty_range(cx, "randrange", &[start, stop]))
            }
            (Some(_), Some(step)) if step.is(Value::int(0)) => Err(cx.value_error("zero step for randrange()")),
            (Some(Index(stop)), Some(step)) => {
                let backwards = big::div_mod(cx, &(&*start.to_big() - &*stop.to_big()), &step.to_big())?.0;
                let index = this.between(cx, Value::int(0), *cx.big_int(-backwards))?;
                let index = index.ok_or_else(|| empty_range(cx, "randrange", &[start, stop, step]))?;
                let offset = cx.binary(BinaryOp::Mul, *step, index)?;
                cx.binary(BinaryOp::Add, *start, offset)
            }
        }
    }

    /// An integer from `a` to `b`, both included.
    fn randint<'v>(
        cx: &mut Context<'v>,
        this: Generator<'v>,
        #[named] a: Index<'v>,
        #[named] b: Index<'v>,
    ) -> Result<Value<'v>> {
        let stop = cx.binary(BinaryOp::Add, *b.0, Value::int(1))?;
        this.between(cx, *a.0, stop)?.ok_or_else(|| empty_range(cx, "randint", &[a.0, b.0]))
    }

    /// An item of a sequence.
    fn choice<'v>(cx: &mut Context<'v>, this: Generator<'v>, #[named] seq: Value<'v>) -> Result<Step<'v>> {
        let len = cx.len(seq)?;
        if len == 0 {
            return Err(cx.error(&classes::INDEX_ERROR, "Cannot choose from an empty sequence"));
        }
        let index = this.below(cx, cx.int(len as u64))?;
        cx.start_get_item(seq, index)
    }

    /// Puts the items of a mutable sequence in a random order.
    fn shuffle<'v>(cx: &mut Context<'v>, this: Generator<'v>, #[named] x: Value<'v>) -> Result<()> {
        for last in (1..cx.len(x)?).rev() {
            cx.poll()?;
            cx.scope(|cx| {
                let chosen = this.below(cx, cx.int(last as u64 + 1))?;
                swap(cx, x, last, chosen)
            })?;
        }
        Ok(())
    }
}

/// A host that gives no entropy still gets a generator, seeded by what varies within the process.
fn fresh_seed(cx: &mut Context) -> IBig {
    let mut bytes = [0; 32];
    match cx.host().fill_random(&mut bytes) {
        Ok(()) => UBig::from_le_bytes(&bytes).into(),
        Err(_) => foldhash::fast::RandomState::default().hash_one(cx.fuel_used()).into(),
    }
}

fn swap(cx: &mut Context, sequence: Value, last: usize, chosen: Value) -> Result<()> {
    if let Some(list) = List::exact(sequence).filter(|list| last < list.len(cx))
        && let Some(chosen) = chosen.as_small_int().filter(|chosen| (0..=last as i64).contains(chosen))
    {
        list.items_mut(cx).swap(last, chosen as usize);
        return Ok(());
    }
    let last = *cx.int(last as u64);
    let (from_chosen, from_last) = (cx.get_item(sequence, chosen)?, cx.get_item(sequence, last)?);
    cx.set_item(sequence, last, Some(from_chosen))?;
    cx.set_item(sequence, chosen, Some(from_last))
}

#[cold]
fn empty_range(cx: &mut Context, function: &str, bounds: &[Int]) -> Thrown {
    let shown: Result<Vec<_>> = bounds.iter().map(|bound| Ok(text::repr(cx, **bound)?.to_string())).collect();
    shown.map_or_else(
        |thrown| thrown,
        |shown| cx.value_error(format!("empty range in {function}({})", shown.join(", "))),
    )
}
