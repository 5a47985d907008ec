//! Datums: boxes around the pieces of a form that a pattern has captured.

use heddle::*;

use super::pair::{PAIR, Pair, Spine};
use super::place::Place;
use crate::lang::python::text;

pub static DATUM: ClassDef = ClassDef::new("datum")
    .module("koskari.lib")
    .fields(Datum::FIELDS)
    .members(&[DatumMembers::ALL])
    .list_part(ListPart::Box)
    .domestic()
    .sealed();

/// What is inside one keeps its marks as it passes through a macro.
#[record(DATUM)]
pub struct Datum<'v> {
    #[read_only]
    datum: Value<'v>,
    /// The cell that the form was the car of, a position, or none.
    origin: Value<'v>,
    #[read_only]
    binding: Value<'v>,
}

impl<'v> Datum<'v> {
    pub fn new(cx: &Context<'v>, form: Value) -> Self {
        Self::create(cx, &[form])
    }

    /// The box of a cell's car, which knows where that was read.
    pub fn of_car(cx: &Context<'v>, cell: Pair) -> Self {
        Self::create(cx, &[cell.car(cx), *cell])
    }

    /// Where the form was read.
    pub fn place(self, cx: &Context) -> Option<Place> {
        let own = Pair::of(cx, self.datum(cx)).and_then(|list| list.place(cx));
        own.or_else(|| Pair::of(cx, self.origin(cx))?.item_place(cx))
    }

    /// What is inside any number of boxes.
    #[inline]
    pub fn open<'a>(cx: &Context<'v>, mut value: Value<'a>) -> Value<'a>
    where
        'v: 'a,
    {
        while cx.record_class(value) == Some(&DATUM) {
            value = Datum::from_slot(value).datum(cx);
        }
        value
    }
}

#[natives]
impl DatumMembers {
    fn __new__<'v>(
        cx: &Context<'v>,
        _cls: Class<'v>,
        #[named] datum: Value<'v>,
        #[named] position: Option<Value<'v>>,
        #[named] binding: Option<Value<'v>>,
    ) -> Datum<'v> {
        Datum::create(cx, &[datum, position.into_value(cx), binding.into_value(cx)])
    }

    /// The line and column where the form was read, or None.
    #[getter]
    fn position<'v>(cx: &Context<'v>, this: Datum<'v>) -> Option<Value<'v>> {
        let origin = this.origin(cx);
        let given = origin.some().filter(|_| Pair::of(cx, origin).is_none());
        given.or_else(|| Some(this.place(cx)?.position(cx)))
    }

    /// The car of the form.
    #[getter]
    fn car<'v>(cx: &mut Context<'v>, this: Datum<'v>) -> Result<Value<'v>> {
        cx.check_depth().and_then(|()| cx.get_attr(this.datum(cx), cx.name("car")))
    }

    /// The cdr of the form.
    #[getter]
    fn cdr<'v>(cx: &mut Context<'v>, this: Datum<'v>) -> Result<Value<'v>> {
        cx.check_depth().and_then(|()| cx.get_attr(this.datum(cx), cx.name("cdr")))
    }

    fn __iter__<'v>(cx: &mut Context<'v>, this: Datum<'v>) -> Result<Step<'v>> {
        let form = this.datum(cx);
        if !cx.is_a(form, &PAIR) {
            let form = text::repr(cx, form)?;
            return Err(cx.type_error(format!("cannot iterate Datum with non-pair datum: {form}")));
        }
        let boxes: Vec<_> = Spine::of(cx, form).cells.into_iter().map(|cell| Datum::of_car(cx, cell)).collect();
        cx.start_iter(boxes.into_value(cx))
    }

    fn __repr__<'v>(cx: &mut Context<'v>, this: Datum<'v>) -> Result<String> {
        cx.check_depth()?;
        let position = text::repr(cx, Self::position(cx, this).into_value(cx))?;
        let (form, binding) = (text::repr(cx, this.datum(cx))?, text::repr(cx, this.binding(cx))?);
        Ok(format!("<koskari datum {form} position={position} binding={binding}>"))
    }
}
