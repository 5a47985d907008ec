//! The methods of pairs, and the iterators over lists.

use heddle::*;

use super::pair::{PAIR, Pair, Spine, cells, is_nil, list, list_with_tail, nil};
use super::print::{self, Style};

/// The receiver, unless it is nil.
fn cell<'v>(cx: &Context, this: Value<'v>, action: &str) -> Result<Pair<'v>> {
    Pair::of(cx, this).ok_or_else(|| cx.type_error(format!("cannot {action} nil")))
}

fn equal(cx: &mut Context, left: Value, right: Value) -> Result<bool> {
    cx.check_depth()?;
    cx.scope(|cx| {
        let (left, right) = (Spine::of(cx, left), Spine::of(cx, right));
        let count = match (left.loops_to(cx), right.loops_to(cx)) {
            (None, None) if left.cells.len() == right.cells.len() => left.cells.len(),
            // Two endless lists that agree for this long agree for ever.
            (Some(_), Some(_)) => 2 * (left.cells.len() + right.cells.len()),
            _ => return Ok(false),
        };
        let (mut ours, mut theirs) = (left.cells.first().copied(), right.cells.first().copied());
        for _ in 0..count {
            let (Some(our), Some(their)) = (ours, theirs) else { return Ok(false) };
            cx.poll()?;
            if !cx.same_or_equal(our.car(cx), their.car(cx))? {
                return Ok(false);
            }
            (ours, theirs) = (Pair::of(cx, our.cdr(cx)), Pair::of(cx, their.cdr(cx)));
        }
        match (left.dotted_tail(cx), right.dotted_tail(cx)) {
            (Some(ours), Some(theirs)) => cx.same_or_equal(ours, theirs),
            (ours, theirs) => Ok(ours.is_none() && theirs.is_none()),
        }
    })
}

/// Makes `rest` follow the items of a list. An item after a dot gets a cell of its own.
fn attach(cx: &mut Context, this: Value, rest: Value) -> Result<()> {
    let spine = Spine::of(cx, *cell(cx, this, "append to")?);
    if spine.loops_to(cx).is_some() {
        return Err(cx.value_error("cannot append/extend/splice: recursive pair"));
    }
    let rest = list_with_tail(cx, spine.dotted_tail(cx).as_slice(), rest, false);
    spine.cells.last().inspect(|last| last.set_cdr(cx, rest));
    Ok(())
}

/// New cells for the items of a list or of an iterable. Those of a dotted list end in its tail.
fn fresh_list<'v>(cx: &mut Context<'v>, items: Value) -> Result<Value<'v>> {
    if cx.is_a(items, &PAIR) {
        let spine = Spine::of(cx, items);
        return cells(cx, &spine.items(cx), spine.dotted_tail(cx).unwrap_or_else(|| nil(cx)), false);
    }
    let items = cx.tuple_of(items)?.items();
    cells(cx, items, nil(cx), false)
}

/// Whether an index is that of the cdr.
fn picks_cdr(cx: &mut Context, this: Value, index: Value) -> Result<bool> {
    let refusal = |cx: &Context| format!("sequence index must be integer, not '{}'", cx.type_name(index));
    match cx.try_index(index)?.ok_or_else(|| cx.type_error(refusal(cx)))?.saturate() {
        _ if is_nil(cx, this) => Err(cx.error(&classes::INDEX_ERROR, "nil has no items")),
        index @ -2..=1 => Ok(index & 1 == 1),
        _ => Err(cx.error(&classes::INDEX_ERROR, "pair index out of range")),
    }
}

#[natives]
impl PairMembers {
    fn __new__<'v>(cx: &Context<'v>, cls: Class<'v>, car: Value<'v>, cdr: Value<'v>) -> Pair<'v> {
        Pair::new(cx, car, cdr, cls.definition(cx) != Some(&PAIR))
    }

    /// The first half.
    #[getter]
    fn car<'v>(cx: &Context<'v>, this: Value<'v>) -> Result<Value<'v>> {
        Ok(cell(cx, this, "get car of")?.car(cx))
    }

    #[setter]
    fn set_car<'v>(cx: &mut Context<'v>, this: Value<'v>, value: Value<'v>) -> Result<()> {
        cell(cx, this, "set car of").map(|this| this.set_car(cx, value))
    }

    /// The second half.
    #[getter]
    fn cdr<'v>(cx: &Context<'v>, this: Value<'v>) -> Result<Value<'v>> {
        Ok(cell(cx, this, "get cdr of")?.cdr(cx))
    }

    #[setter]
    fn set_cdr<'v>(cx: &mut Context<'v>, this: Value<'v>, value: Value<'v>) -> Result<()> {
        cell(cx, this, "set cdr of").map(|this| this.set_cdr(cx, value))
    }

    /// The line and column where it was read, or None.
    #[getter]
    fn position<'v>(cx: &Context<'v>, this: Value<'v>) -> Option<Value<'v>> {
        Pair::of(cx, this).map(|this| this.position(cx))
    }

    #[setter]
    #[name("position")]
    fn store_position<'v>(cx: &mut Context<'v>, this: Value<'v>, position: Value<'v>) {
        Pair::of(cx, this).inspect(|this| this.set_origin(cx, position));
    }

    /// Returns the line and column where it was read, or None.
    fn get_position<'v>(cx: &Context<'v>, this: Value<'v>) -> Option<Value<'v>> {
        Self::position(cx, this)
    }

    /// Gives it a line and a column.
    fn set_position<'v>(cx: &mut Context<'v>, this: Value<'v>, position: Value<'v>) {
        Self::store_position(cx, this, position);
    }

    /// Gives it a line and a column, unless it has them.
    fn fill_position<'v>(cx: &mut Context<'v>, this: Value<'v>, position: Value<'v>) {
        Pair::of(cx, this).filter(|this| this.origin(cx).is_none()).inspect(|this| this.set_origin(cx, position));
    }

    /// Forgets its line and column.
    fn clear_position<'v>(cx: &mut Context<'v>, this: Value<'v>) {
        Self::store_position(cx, this, Value::NONE);
    }

    /// Returns how many items the list has, counting one that follows a dot.
    fn length(cx: &Context, this: Value) -> usize {
        let spine = Spine::of(cx, this);
        spine.cells.len() + usize::from(spine.dotted_tail(cx).is_some())
    }

    /// Returns whether the list has no dotted tail.
    fn is_proper(cx: &Context, this: Value) -> bool {
        Spine::of(cx, this).dotted_tail(cx).is_none()
    }

    /// Returns whether the list leads back into itself.
    fn is_recursive(cx: &Context, this: Value) -> bool {
        Spine::of(cx, this).loops_to(cx).is_some()
    }

    /// Returns an iterator over the items of the list.
    fn unpack<'v>(cx: &Context<'v>, this: Value<'v>) -> Follower<'v> {
        Follower::new(cx, this, true)
    }

    /// Returns an iterator over the cells of the list, and then its tail.
    fn follow<'v>(cx: &Context<'v>, this: Value<'v>) -> Follower<'v> {
        Follower::new(cx, this, false)
    }

    /// Adds an item at the end. A dotted list stays dotted.
    fn append<'v>(cx: &mut Context<'v>, this: Value<'v>, item: Value<'v>) -> Result<()> {
        let is_dotted = !Self::is_proper(cx, this);
        attach(cx, this, if is_dotted { item } else { list(cx, &[item]) })
    }

    /// Adds new cells at the end, for the items of a list or of an iterable.
    fn extend<'v>(cx: &mut Context<'v>, this: Value<'v>, items: Value<'v>) -> Result<()> {
        fresh_list(cx, items).and_then(|rest| attach(cx, this, rest))
    }

    /// Adds a list at the end, sharing its cells.
    fn splice<'v>(cx: &mut Context<'v>, this: Value<'v>, rest: Value<'v>) -> Result<()> {
        if cx.is_a(rest, &PAIR) { attach(cx, this, rest) } else { Self::extend(cx, this, rest) }
    }

    /// Returns new cells with the same items.
    fn copy<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Value<'v>> {
        let spine = Spine::of(cx, this);
        cx.reserve(spine.cells.len(), Pair::BYTES)?;
        let copy = spine.cells.iter().rfold(spine.tail, |rest, cell| *cell.with_halves(cx, cell.car(cx), rest));
        if let Some(start) = spine.loops_to(cx) {
            let cells = Spine::of(cx, copy).cells;
            cells[spine.cells.len() - 1].set_cdr(cx, *cells[start]);
        }
        Ok(copy)
    }

    fn __copy__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Value<'v>> {
        Self::copy(cx, this)
    }

    #[intrinsic(AlwaysTrue)]
    fn __len__(_this: Value) -> usize {
        2
    }

    fn __iter__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Step<'v>> {
        let halves = Pair::of(cx, this).map(|this| [this.car(cx), this.cdr(cx)]);
        cx.start_iter(*Tuple::new(cx, halves.as_ref().map_or(&[], |halves| halves)))
    }

    fn __getitem__<'v>(cx: &mut Context<'v>, this: Value<'v>, index: Value<'v>) -> Result<Value<'v>> {
        if picks_cdr(cx, this, index)? { Self::cdr(cx, this) } else { Self::car(cx, this) }
    }

    fn __setitem__<'v>(cx: &mut Context<'v>, this: Value<'v>, index: Value<'v>, value: Value<'v>) -> Result<()> {
        if picks_cdr(cx, this, index)? { Self::set_cdr(cx, this, value) } else { Self::set_car(cx, this, value) }
    }

    fn __delitem__<'v>(cx: &mut Context<'v>, this: Value<'v>, index: Value<'v>) -> Result<()> {
        let half = if picks_cdr(cx, this, index)? { "cdr" } else { "car" };
        Err(cx.type_error(format!("cannot delete {half} of pair")))
    }

    #[intrinsic(Structural)]
    fn __eq__<'v>(cx: &mut Context<'v>, this: Value<'v>, other: Value<'v>) -> Result<bool> {
        Ok(this.is(other) || (cx.is_a(other, &PAIR) && equal(cx, this, other)?))
    }

    fn __lt__(cx: &Context, _this: Value, _other: Value) -> Result<()> {
        Err(cx.type_error("unsupported pair comparison"))
    }

    fn __gt__(cx: &Context, this: Value, other: Value) -> Result<()> {
        Self::__lt__(cx, this, other)
    }

    #[intrinsic(Absent)]
    fn __hash__() {}

    fn __str__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Str<'v>> {
        print::list_text(cx, this, Style::Plain)
    }

    fn __kos_repr__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Str<'v>> {
        print::list_text(cx, this, Style::Source)
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Str<'v>> {
        print::constructor_text(cx, this)
    }
}

#[natives]
impl NilMembers {
    fn __new__<'v>(cx: &Context<'v>, cls: Class<'v>) -> Value<'v> {
        super::pair::nil_of(cx, !cls.is(*cx.class_of(nil(cx))))
    }

    #[intrinsic(AlwaysFalse)]
    fn __len__(_this: Value) -> usize {
        0
    }
}

static FOLLOWER: ClassDef =
    ClassDef::new("pair_follower").fields(Follower::FIELDS).members(&[FollowerMembers::ALL]).sealed();

/// Walks a list as it is at each step, and goes round a circular one once.
#[record(FOLLOWER)]
struct Follower<'v> {
    /// Unbound at the end.
    rest: Value<'v>,
    gives_items: bool,
    list: Value<'v>,
    /// How many cells it has passed.
    passed: usize,
    /// A cell twice as far along. Only on a circular list does it meet `rest`, and before any cell comes again.
    scout: Value<'v>,
    /// How many cells the list has, once it is known to be circular.
    limit: Option<usize>,
}

impl<'v> Follower<'v> {
    fn new(cx: &Context<'v>, list: Value, gives_items: bool) -> Self {
        Self::create(cx, &[list, Value::bool(gives_items), list, Value::int(0), list])
    }

    /// Moves on to the cdr of a cell, or to the end if the list has come round.
    fn advance(self, cx: &mut Context<'v>, cell: Pair) {
        let (rest, passed) = (cell.cdr(cx), self.passed(cx) + 1);
        let onward = |value| Pair::of(cx, value).map(|cell| cell.cdr(cx));
        let scout = onward(self.scout(cx)).and_then(onward).filter(|&scout| Pair::of(cx, scout).is_some());
        let has_met = scout.is_some_and(|scout| scout.is(rest));
        if has_met {
            self.set_limit(cx, Spine::of(cx, self.list(cx)).cells.len());
        }
        self.set_scout(cx, scout.filter(|_| !has_met));
        self.set_passed(cx, passed);
        self.set_rest(cx, if self.limit(cx).is_some_and(|limit| passed >= limit) { Value::UNBOUND } else { rest });
    }
}

#[natives]
impl FollowerMembers {
    fn __iter__<'v>(this: Value<'v>) -> Value<'v> {
        this
    }

    #[intrinsic(Next)]
    fn __next__<'v>(cx: &mut Context<'v>, this: Follower<'v>) -> Value<'v> {
        let rest = this.rest(cx);
        let Some(cell) = Pair::of(cx, rest) else {
            this.set_rest(cx, Value::UNBOUND);
            return if this.gives_items(cx) && is_nil(cx, rest) { Value::UNBOUND } else { rest };
        };
        this.advance(cx, cell);
        if this.gives_items(cx) { cell.car(cx) } else { rest }
    }
}

/// An iterator over the items of a list, or of any other iterable.
pub fn unpack<'v>(cx: &mut Context<'v>, items: Value) -> Result<Value<'v>> {
    if cx.is_a(items, &PAIR) {
        return Ok(*Follower::new(cx, items, true));
    }
    cx.iter(items)
}
