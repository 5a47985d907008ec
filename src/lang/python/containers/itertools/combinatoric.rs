//! `product`, `permutations` and the two kinds of `combinations`, which all count through indices.

use heddle::*;

use super::iterator_class;

/// The indices of the next row's items, each into its own pool.
struct Odometer {
    /// A permutation keeps its unused indices after those of the row.
    indices: Vec<usize>,
    /// For each place in the row: a product's pool size, or how many choices a permutation has left.
    limits: Vec<usize>,
    width: usize,
    /// The size of the pool, where there is only one.
    pool: usize,
    has_ended: bool,
}

impl Opaque for Odometer {
    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.indices) + size_of_val(&*self.limits)
    }
}

// Each of these moves on to the next row in lexicographic order, if there is one.
impl Odometer {
    fn next_product(&mut self) -> Option<()> {
        let place = (0..self.width).rfind(|&place| self.indices[place] + 1 < self.limits[place])?;
        self.indices[place] += 1;
        self.indices[place + 1..].fill(0);
        Some(())
    }

    fn next_combination(&mut self) -> Option<()> {
        let place = (0..self.width).rfind(|&place| self.indices[place] + self.width - place < self.pool)?;
        let first = self.indices[place] + 1;
        self.indices[place..].iter_mut().zip(first..).for_each(|(index, next)| *index = next);
        Some(())
    }

    fn next_multiset(&mut self) -> Option<()> {
        let place = self.indices.iter().rposition(|&index| index + 1 < self.pool)?;
        let next = self.indices[place] + 1;
        self.indices[place..].fill(next);
        Some(())
    }

    fn next_permutation(&mut self) -> Option<()> {
        for place in (0..self.width).rev() {
            self.limits[place] -= 1;
            if self.limits[place] > 0 {
                self.indices.swap(place, self.pool - self.limits[place]);
                return Some(());
            }
            self.indices[place..].rotate_left(1);
            self.limits[place] = self.pool - place;
        }
        None
    }
}

/// Gives the current row and moves on. The pools are used in rotation.
fn take_row<'v>(
    cx: &mut Context<'v>,
    pools: Tuple,
    odometer: Data<Odometer>,
    advance: fn(&mut Odometer) -> Option<()>,
) -> Value<'v> {
    let state = odometer.get(cx);
    if state.has_ended {
        return Value::UNBOUND;
    }
    cx.spend(state.width);
    let (mut short, mut long) = ([Value::NONE; 16], Vec::new());
    let row = short.get_mut(..state.width).unwrap_or_else(|| {
        long.resize(state.width, Value::NONE);
        &mut long
    });
    for ((cell, &index), &pool) in row.iter_mut().zip(&state.indices).zip(pools.items().iter().cycle()) {
        *cell = Tuple::from_slot(pool).items()[index];
    }
    let (row, state) = (Tuple::new(cx, row), odometer.get_mut(cx));
    state.has_ended = advance(state).is_none();
    *row
}

macro_rules! combinatorics {
    ($($class:ident = $name:literal, $record:ident, $constructor:ident, $table:ident, $advance:ident;)*) => {$(
        #[record($class)]
        struct $record<'v> {
            pools: Tuple<'v>,
            odometer: Data<'v, Odometer>,
        }

        iterator_class!($class = $name, $record, $constructor, $table);

        #[natives]
        impl $table {
            #[intrinsic(Next)]
            fn __next__<'v>(cx: &mut Context<'v>, this: $record<'v>) -> Value<'v> {
                take_row(cx, this.pools(cx), this.odometer(cx), Odometer::$advance)
            }
        }
    )*};
}

combinatorics! {
    PRODUCT = "product", Product, NewProduct, ProductMembers, next_product;
    PERMUTATIONS = "permutations", Permutations, NewPermutations, PermutationsMembers, next_permutation;
    COMBINATIONS = "combinations", Combinations, NewCombinations, CombinationsMembers, next_combination;
    COMBINATIONS_WITH_REPLACEMENT = "combinations_with_replacement", Multisets, NewMultisets, MultisetsMembers, next_multiset;
}

/// Makes an iterator whose rows are `width` long. `start` gives the first indices and the limits,
/// and is not asked if there are no rows.
fn create<'v, R: Record<'v>>(
    cx: &mut Context<'v>,
    class: Class,
    pools: &[Value],
    width: usize,
    has_rows: bool,
    start: impl FnOnce() -> (Vec<usize>, Vec<usize>),
) -> Result<R> {
    let pool = pools.first().map_or(0, |&pool| Tuple::from_slot(pool).items().len());
    cx.reserve(if has_rows { width.max(pool) } else { 0 }, 4 * size_of::<usize>())?;
    let (indices, limits) = if has_rows { start() } else { Default::default() };
    let odometer = Data::new(cx, Odometer { indices, limits, width, pool, has_ended: !has_rows });
    R::create_as(cx, class, &[*Tuple::new(cx, pools), *odometer])
}

/// The items to choose from, how many they are, and how many to choose, by default all.
fn pool_and_width<'v>(cx: &mut Context<'v>, iterable: Value, width: Option<i64>) -> Result<(Value<'v>, usize, usize)> {
    let pool = cx.tuple_of(iterable)?;
    let width = width.map_or(Ok(pool.items().len()), usize::try_from);
    Ok((*pool, pool.items().len(), width.map_err(|_| cx.value_error("r must be non-negative"))?))
}

#[natives]
impl NewProduct {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        iterables: &[Value<'v>],
        repeat: Option<i64>,
    ) -> Result<Product<'v>> {
        let repeat =
            usize::try_from(repeat.unwrap_or(1)).map_err(|_| cx.value_error("repeat argument cannot be negative"))?;
        let width = iterables.len().checked_mul(repeat).filter(|&width| width < isize::MAX as usize / 8);
        let width = width.ok_or_else(|| cx.error(&classes::OVERFLOW_ERROR, "repeat argument too large"))?;
        let pools =
            iterables.iter().take(width).map(|&iterable| Ok(*cx.tuple_of(iterable)?)).collect::<Result<Vec<_>>>()?;
        let sizes: Vec<_> = pools.iter().map(|&pool| Tuple::from_slot(pool).items().len()).collect();
        create(cx, cls, &pools, width, !sizes.contains(&0), || (vec![0; width], sizes.repeat(repeat)))
    }
}

#[natives]
impl NewPermutations {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] iterable: Value<'v>,
        #[named] r: OrNone<i64>,
    ) -> Result<Permutations<'v>> {
        let (pool, len, width) = pool_and_width(cx, iterable, r.0)?;
        create(cx, cls, &[pool], width, width <= len, || {
            ((0..len).collect(), (0..width).map(|place| len - place).collect())
        })
    }
}

#[natives]
impl NewCombinations {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] iterable: Value<'v>,
        #[named] r: i64,
    ) -> Result<Combinations<'v>> {
        let (pool, len, width) = pool_and_width(cx, iterable, Some(r))?;
        create(cx, cls, &[pool], width, width <= len, || ((0..width).collect(), Vec::new()))
    }
}

#[natives]
impl NewMultisets {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        #[named] iterable: Value<'v>,
        #[named] r: i64,
    ) -> Result<Multisets<'v>> {
        let (pool, len, width) = pool_and_width(cx, iterable, Some(r))?;
        create(cx, cls, &[pool], width, len > 0 || width == 0, || (vec![0; width], Vec::new()))
    }
}
