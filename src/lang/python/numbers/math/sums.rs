//! Sums, products and distances that keep more precision than a float has.

use heddle::bytecode::BinaryOp;
use heddle::*;

use crate::lang::python::numbers::overflow;

#[natives]
impl Sums {
    /// The exact sum of some numbers, rounded once.
    fn fsum<'v>(cx: &mut Context<'v>, seq: Value<'v>) -> Result<f64> {
        let mut sum = ExactSum::default();
        let (mut infinities, mut specials) = (0.0, 0.0);
        cx.for_each(seq, |cx, item| {
            let term = cx.real(item)?;
            if term.is_finite() {
                return sum.add(term).ok_or_else(|| overflow(cx, "intermediate overflow in fsum"));
            }
            infinities += if term.is_nan() { 0.0 } else { term };
            specials += term;
            sum.partials.clear();
            Ok(())
        })?;
        match specials {
            _ if f64::is_nan(infinities) => Err(cx.value_error("-inf + inf in fsum")),
            0.0 => Ok(sum.rounded()),
            _ => Ok(specials),
        }
    }

    /// The product of `start` and the items of an iterable.
    fn prod<'v>(
        cx: &mut Context<'v>,
        iterable: Value<'v>,
        #[named_only] start: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        let product = cx.root(start.unwrap_or(Value::int(1)));
        cx.for_each(iterable, |cx, factor| update(cx, product, BinaryOp::Mul, factor))?;
        Ok(product.get(cx))
    }

    /// The sum of the products of the items of two iterables, pair by pair.
    fn sumprod<'v>(cx: &mut Context<'v>, p: Value<'v>, q: Value<'v>) -> Result<Value<'v>> {
        let (lefts, rights, total) = (cx.iter(p)?, cx.iter(q)?, cx.root(Value::int(0)));
        let mut run = Run::Ahead;
        let mut step = |cx: &mut Context| match (cx.next(lefts)?, cx.next(rights)?) {
            (None, None) => run.end(cx, total).map(|()| false),
            (Some(left), Some(right)) if run.take(left, right) => Ok(true),
            (Some(left), Some(right)) => {
                if !matches!(run, Run::Ahead) || Int::exact(left).and(Int::exact(right)).is_none() {
                    run.end(cx, total)?;
                }
                let product = cx.binary(BinaryOp::Mul, left, right)?;
                update(cx, total, BinaryOp::Add, product).map(|()| true)
            }
            _ => Err(cx.value_error("Inputs are not the same length")),
        };
        while cx.scope(|cx| step(cx))? {
            cx.poll()?;
        }
        Ok(total.get(cx))
    }

    /// The distance of a point from the origin.
    fn hypot<'v>(cx: &mut Context<'v>, coordinates: &[Value<'v>]) -> Result<f64> {
        norm(cx, coordinates.len(), |cx, index| cx.real(coordinates[index]))
    }

    /// The distance between two points.
    fn dist<'v>(cx: &mut Context<'v>, p: Value<'v>, q: Value<'v>) -> Result<f64> {
        let (p, q) = (cx.tuple_of(p)?.items(), cx.tuple_of(q)?.items());
        if p.len() != q.len() {
            return Err(cx.value_error("both points must have the same number of dimensions"));
        }
        norm(cx, p.len(), |cx, index| Ok(cx.real(p[index])? - cx.real(q[index])?))
    }
}

fn update(cx: &mut Context, total: Root, op: BinaryOp, operand: Value) -> Result<()> {
    let result = cx.binary(op, total.get(cx), operand)?;
    total.set(cx, result);
    Ok(())
}

/// The rounded sum, and what rounding lost.
#[inline]
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    let from_b = sum - a;
    (sum, (a - (sum - from_b)) + (b - from_b))
}

/// The rounded product, and what rounding lost.
#[inline]
fn two_product(a: f64, b: f64) -> (f64, f64) {
    (a * b, a.mul_add(b, -(a * b)))
}

/// A sum as floats that share no bits, smallest first: Shewchuk's expansion.
#[derive(Default)]
struct ExactSum {
    partials: Vec<f64>,
}

impl ExactSum {
    /// Gives `None` on overflow.
    fn add(&mut self, mut term: f64) -> Option<()> {
        self.partials.retain_mut(|partial| {
            let (larger, smaller) = if term.abs() < partial.abs() { (*partial, term) } else { (term, *partial) };
            term = larger + smaller;
            *partial = smaller - (term - larger);
            *partial != 0.0
        });
        self.partials.extend((term != 0.0).then_some(term));
        term.is_finite().then_some(())
    }

    fn rounded(mut self) -> f64 {
        let (mut sum, mut lost) = (0.0, 0.0);
        while lost == 0.0
            && let Some(partial) = self.partials.pop()
        {
            (sum, lost) = two_sum(sum, partial);
        }
        // What looked like a tie is none if the smaller partials lean the same way.
        let leans = self.partials.last().is_some_and(|&next| (next < 0.0) == (lost < 0.0));
        let beyond = sum + 2.0 * lost;
        if leans && beyond - sum == 2.0 * lost { beyond } else { sum }
    }
}

/// The one run of float products that `sumprod` adds in triple precision. Only integers come before it.
enum Run {
    Ahead,
    Under([f64; 3]),
    Over,
}

impl Run {
    /// Adds a product, if it belongs to the run.
    fn take(&mut self, left: Value, right: Value) -> bool {
        let [high, middle, low] = match self {
            Self::Ahead => [0.0; 3],
            Self::Under(sum) => *sum,
            Self::Over => return false,
        };
        let plain = |value: Value| {
            let int = Int::of(value).filter(|_| Instance::exact(value).is_none());
            value.as_float().or_else(|| int.map(|int| int.to_big().to_f64().value()))
        };
        let (Some(_), Some(left), Some(right)) = (left.as_float().or(right.as_float()), plain(left), plain(right))
        else {
            return false;
        };
        let (product, product_lost) = two_product(left, right);
        let (high, high_lost) = two_sum(high, product);
        let (middle, first_lost) = two_sum(middle, product_lost);
        let (middle, second_lost) = two_sum(middle, high_lost);
        if high.is_finite() {
            *self = Self::Under([high, middle, low + first_lost + second_lost]);
        }
        high.is_finite()
    }

    fn end(&mut self, cx: &mut Context, total: Root) -> Result<()> {
        let Self::Under([high, middle, low]) = std::mem::replace(self, Self::Over) else { return Ok(()) };
        let (sum, lost) = two_sum(middle, high);
        update(cx, total, BinaryOp::Add, Value::float(low + lost + sum))
    }
}

fn norm(cx: &mut Context, len: usize, coordinate: impl Fn(&mut Context, usize) -> Result<f64>) -> Result<f64> {
    let (mut few, mut many) = ([0.0; 4], Vec::new());
    let sizes = if len <= few.len() {
        &mut few[..len]
    } else {
        cx.reserve(len, size_of::<f64>())?;
        many.resize(len, 0.0);
        &mut many[..]
    };
    cx.spend(len);
    for (index, size) in sizes.iter_mut().enumerate() {
        *size = coordinate(cx, index)?.abs();
    }
    Ok(match sizes.iter().copied().fold(0.0, f64::max) {
        f64::INFINITY => f64::INFINITY,
        _ if sizes.iter().any(|size| size.is_nan()) => f64::NAN,
        0.0 => 0.0,
        largest => finite_norm(sizes, largest),
    })
}

/// Sums the squares in double precision, and corrects the root by what its own square misses.
fn finite_norm(sizes: &[f64], largest: f64) -> f64 {
    // A power of two scales without error, and keeps the squares in range.
    let scale = match largest {
        ..1e-100 => libm::ldexp(1.0, 700),
        1e100.. => libm::ldexp(1.0, -700),
        _ => 1.0,
    };
    let (high, low) = sizes.iter().fold((0.0, 0.0), |(high, low), size| {
        let (square, square_lost) = two_product(size * scale, size * scale);
        let (high, sum_lost) = two_sum(high, square);
        (high, low + (square_lost + sum_lost))
    });
    let root = (high + low).sqrt();
    let missed = (-root).mul_add(root, high) + low;
    (root + missed / (2.0 * root)) / scale
}
