//! Pairs, and the lists that are made of them.
//!
//! The two empty lists are instances of `pair` to guest code, but no [`Pair`] stands for one. Their
//! slots are unbound, so compiled code that reads [`CAR`] or [`CDR`] as an attribute needs no test.

use std::sync::Arc;

use heddle::bytecode::{Source, Span};
use heddle::*;

use super::pair_members::{NilMembers, PairMembers};
use super::place::{CellPlaces, Place};

/// The attribute that holds a pair's first half. No other object has one of this name.
pub const CAR: &str = "#car";
/// The attribute that holds a pair's second half.
pub const CDR: &str = "#cdr";

const FIELDS: &[Field] = &[
    Field { name: CAR, exposure: Exposure::ReadOnly, is_required: true },
    Field { name: CDR, exposure: Exposure::ReadOnly, is_required: true },
    Field { name: "origin", exposure: Exposure::Hidden, is_required: false },
];

pub static PAIR: ClassDef =
    ClassDef::new("pair").fields(FIELDS).members(&[PairMembers::ALL]).list_part(ListPart::Cell).domestic().sealed();
pub static BRACKET_PAIR: ClassDef =
    ClassDef::new("bracket-pair").extends(&PAIR).list_part(ListPart::Cell).domestic().sealed();
static NIL: ClassDef =
    ClassDef::new("NilType").extends(&PAIR).members(&[NilMembers::ALL]).list_part(ListPart::End).domestic().sealed();
static BRACKET_NIL: ClassDef = ClassDef::new("BracketNilType")
    .extends(&BRACKET_PAIR)
    .members(&[NilMembers::ALL])
    .list_part(ListPart::End)
    .domestic()
    .sealed();

/// A cell of a list, which is not nil.
#[derive(Clone, Copy)]
pub struct Pair<'v>(Instance<'v>);

/// `()`, or with `is_bracketed`, `[]`.
pub fn nil_of<'v>(cx: &Context<'v>, is_bracketed: bool) -> Value<'v> {
    static KEYS: [Key; 2] = [Key::new(), Key::new()];
    let key = &KEYS[usize::from(is_bracketed)];
    cx.stored(key).unwrap_or_else(|| {
        let made = *Pair::allocate(cx, if is_bracketed { &BRACKET_NIL } else { &NIL }, [Value::UNBOUND; 2]);
        cx.store(key, made);
        made
    })
}

pub fn nil<'v>(cx: &Context<'v>) -> Value<'v> {
    nil_of(cx, false)
}

pub fn bracket_nil<'v>(cx: &Context<'v>) -> Value<'v> {
    nil_of(cx, true)
}

/// Whether a value is either empty list.
pub fn is_nil(cx: &Context, value: Value) -> bool {
    cx.record_class(value).is_some_and(|class| class == &NIL || class == &BRACKET_NIL)
}

/// Whether a value is a cell or an empty list that is written with square brackets.
pub fn is_bracketed(cx: &Context, value: Value) -> bool {
    cx.record_class(value).is_some_and(|class| class == &BRACKET_PAIR || class == &BRACKET_NIL)
}

/// A proper list in parentheses.
pub fn list<'v>(cx: &Context<'v>, items: &[Value]) -> Value<'v> {
    list_with_tail(cx, items, nil(cx), false)
}

/// New cells for some items, in front of a tail.
pub fn list_with_tail<'v>(cx: &Context<'v>, items: &[Value], tail: Value, is_bracketed: bool) -> Value<'v> {
    items.iter().rfold(cx.pin(tail), |rest, &item| *Pair::new(cx, item, rest, is_bracketed))
}

/// Cells for some items in front of a tail, within the memory limit.
pub fn cells<'v>(cx: &mut Context<'v>, items: &[Value], tail: Value, is_bracketed: bool) -> Result<Value<'v>> {
    cx.reserve(items.len(), Pair::BYTES)?;
    Ok(list_with_tail(cx, items, tail, is_bracketed))
}

impl<'v> Record<'v> for Pair<'v> {
    fn definition() -> &'static ClassDef {
        &PAIR
    }

    fn from_instance(instance: Instance<'v>) -> Self {
        Self(instance)
    }

    #[inline]
    fn of(cx: &Context, value: Value<'v>) -> Option<Self> {
        cx.record_class(value).filter(|&class| class == &PAIR || class == &BRACKET_PAIR)?;
        Instance::exact(value).map(Self)
    }
}

impl<'v> Pair<'v> {
    /// What one takes of the heap.
    pub const BYTES: usize = 6 * size_of::<Value>();

    #[inline]
    pub fn new(cx: &Context<'v>, car: Value, cdr: Value, is_bracketed: bool) -> Self {
        if is_bracketed { Self::allocate(cx, &BRACKET_PAIR, [car, cdr]) } else { Self::create(cx, &[car, cdr]) }
    }

    fn allocate(cx: &Context<'v>, class: &'static ClassDef, halves: [Value; 2]) -> Self {
        Self::create_as(cx, cx.class(class), &halves).expect("the class extends `pair`")
    }

    #[inline]
    pub fn car<'w>(self, cx: &Context<'w>) -> Value<'w> {
        self.0.slot(cx, 0)
    }

    #[inline]
    pub fn cdr<'w>(self, cx: &Context<'w>) -> Value<'w> {
        self.0.slot(cx, 1)
    }

    pub fn set_car(self, cx: &mut Context, value: Value) {
        self.0.set_slot(cx, 0, value);
    }

    pub fn set_cdr(self, cx: &mut Context, value: Value) {
        self.0.set_slot(cx, 1, value);
    }

    pub fn is_bracketed(self, cx: &Context) -> bool {
        is_bracketed(cx, *self)
    }

    /// Where it came from: the reader's note, a position that guest code gave it, or none.
    pub fn origin<'w>(self, cx: &Context<'w>) -> Value<'w> {
        self.0.slot(cx, 2)
    }

    pub fn set_origin(self, cx: &mut Context, origin: Value) {
        self.0.set_slot(cx, 2, origin);
    }

    /// Notes where the list from this cell on was read, and where its first item was.
    pub fn set_place(self, cx: &mut Context, source: &Arc<Source>, list: Span, item: Span) {
        let places = Data::new(cx, CellPlaces { source: source.clone(), list, item });
        self.set_origin(cx, *places);
    }

    fn place_by(self, cx: &Context, span: fn(&CellPlaces) -> Span) -> Option<Place> {
        let places = Data::<CellPlaces>::of(self.origin(cx))?.get(cx);
        Some(Place { source: places.source.clone(), span: span(places) })
    }

    /// Where the list was read.
    pub fn place(self, cx: &Context) -> Option<Place> {
        self.place_by(cx, |places| places.list)
    }

    /// Where the car was read.
    pub fn item_place(self, cx: &Context) -> Option<Place> {
        self.place_by(cx, |places| places.item)
    }

    /// Its line and column, or none.
    pub fn position<'w>(self, cx: &Context<'w>) -> Value<'w> {
        self.place(cx).map_or_else(|| self.origin(cx), |place| place.position(cx))
    }

    /// A new cell with the same brackets and origin.
    pub fn with_halves<'w>(self, cx: &mut Context<'w>, car: Value, cdr: Value) -> Pair<'w> {
        let cell = Pair::new(cx, car, cdr, self.is_bracketed(cx));
        cell.set_origin(cx, self.origin(cx));
        cell
    }
}

impl<'v> std::ops::Deref for Pair<'v> {
    type Target = Value<'v>;

    #[inline]
    fn deref(&self) -> &Value<'v> {
        &self.0
    }
}

impl<'v> FromValue<'v> for Pair<'v> {
    fn expected() -> &'static str {
        "pair"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        Ok(Self::of(cx, value))
    }
}

impl<'v> IntoValue<'v> for Pair<'_> {
    #[inline]
    fn into_value(self, cx: &Context<'v>) -> Value<'v> {
        cx.pin(*self)
    }
}

/// The cells of a list, each once, and what the last of them leads to.
pub struct Spine<'v> {
    pub cells: Vec<Pair<'v>>,
    /// Nil for a proper list, and one of the cells for a circular one.
    pub tail: Value<'v>,
}

impl<'v> Spine<'v> {
    /// Follows the cdrs of any value. One that is no pair is its own tail.
    pub fn of(cx: &Context<'v>, value: Value) -> Self {
        let (mut cells, mut tail) = (Vec::<Pair>::new(), cx.pin(value));
        // Brent's search for a cycle: each cell is compared with the last one whose count was a power of two.
        let mut landmark = 0;
        while let Some(cell) = Pair::of(cx, tail) {
            if cells.get(landmark).is_some_and(|seen| seen.is(tail)) {
                let period = cells.len() - landmark;
                let start = (0..landmark).find(|&at| cells[at].is(*cells[at + period])).unwrap_or(landmark);
                cells.truncate(start + period);
                tail = *cells[start];
                break;
            } else if cells.len().is_power_of_two() {
                landmark = cells.len();
            }
            cells.push(cell);
            tail = cell.cdr(cx);
        }
        cx.spend(cells.len() * size_of::<Value>());
        Self { cells, tail }
    }

    /// The cars.
    pub fn items(&self, cx: &Context<'v>) -> Vec<Value<'v>> {
        self.cells.iter().map(|cell| cell.car(cx)).collect()
    }

    /// The index of the cell that the last one leads back to.
    pub fn loops_to(&self, cx: &Context) -> Option<usize> {
        Pair::of(cx, self.tail).and_then(|_| self.cells.iter().position(|cell| cell.is(self.tail)))
    }

    /// Whether it ends in nil.
    pub fn is_proper(&self, cx: &Context) -> bool {
        is_nil(cx, self.tail)
    }

    /// What follows the dot, if it ends neither in nil nor in a loop.
    pub fn dotted_tail(&self, cx: &Context) -> Option<Value<'v>> {
        (!self.is_proper(cx) && Pair::of(cx, self.tail).is_none()).then_some(self.tail)
    }
}
