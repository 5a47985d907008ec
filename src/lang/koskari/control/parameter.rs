//! Parameters: names whose bindings are marks on the dynamic chain, and so travel with continuations.

use std::ops::Range;

use foldhash::HashSet;
use heddle::*;

use crate::lang::python::text::to_str;

static BINDINGS: ClassDef = ClassDef::new("parameter_bindings").fields(Bindings::FIELDS).sealed();

/// The mark of one `parameterize`.
#[record(BINDINGS)]
pub(super) struct Bindings<'v> {
    /// Interned.
    names: Tuple<'v>,
    refs: Tuple<'v>,
}

/// The names and refs that some marks bind, innermost first.
fn bound_by<'a>(cx: &'a Context, marks: &'a [Value<'a>]) -> impl Iterator<Item = (Value<'a>, Value<'a>)> {
    let all = marks.iter().rev().inspect(|_| cx.spend(size_of::<Value>())).filter_map(|&mark| Bindings::of(cx, mark));
    all.flat_map(|bindings| bindings.names(cx).items().iter().zip(bindings.refs(cx).items()).rev())
        .map(|(&name, &reference)| (name, reference))
}

impl<'v> Bindings<'v> {
    fn from_entries<'a>(cx: &Context<'v>, entries: impl Iterator<Item = (Value<'a>, Value<'a>)>) -> Option<Self> {
        let (names, refs): (Vec<_>, Vec<_>) = entries.unzip();
        (!names.is_empty()).then(|| Self::create(cx, &[*Tuple::new(cx, &names), *Tuple::new(cx, &refs)]))
    }

    /// Those that are in force outside the innermost so many marks, if any are.
    #[inline]
    pub fn in_force(cx: &Context<'v>, skipped: usize) -> Option<Self> {
        let marks = &cx.marks()[..cx.marks().len().saturating_sub(skipped)];
        marks.iter().any(|&mark| cx.record_class(mark) == Some(&BINDINGS)).then(|| Self::merged(cx, marks))?
    }

    /// The innermost binding of each name that some marks bind.
    #[inline(never)]
    fn merged(cx: &Context<'v>, marks: &[Value]) -> Option<Self> {
        let mut seen = HashSet::default();
        Self::from_entries(cx, bound_by(cx, marks).filter(|(name, _)| seen.insert(name.bits())))
    }

    /// Ends the bindings in a stretch of the dynamic chain.
    pub fn vacate(cx: &mut Context<'v>, stretch: Range<usize>) {
        for index in stretch {
            if cx.marks().get(index).is_some_and(|&mark| cx.is_a(mark, &BINDINGS)) {
                cx.replace_mark(index, *Self::create(cx, &[*Tuple::new(cx, &[]); 2]));
            }
        }
    }

    /// Those of them that are not on the dynamic chain, if any are not.
    #[inline(never)]
    pub fn lapsed(self, cx: &Context<'v>) -> Option<Self> {
        let live: HashSet<_> = bound_by(cx, cx.marks()).map(|(_, reference)| reference.bits()).collect();
        Self::from_entries(cx, bound_by(cx, &[*self]).filter(|(_, reference)| !live.contains(&reference.bits())))
    }
}

fn outermost<'v>(cx: &Context<'v>) -> Dict<'v> {
    static REFS: Key = Key::new();
    cx.stored(&REFS).map(Dict::from_slot).unwrap_or_else(|| {
        let refs = Dict::new(cx);
        cx.store(&REFS, *refs);
        refs
    })
}

/// A parameter's innermost binding, or else the outermost one if that holds a value.
pub fn parameter<'v>(cx: &Context<'v>, name: Name) -> Option<Reference<'v>> {
    let bound =
        bound_by(cx, cx.marks()).find(|(own, _)| own.is(*name)).map(|(_, bound)| Reference::from_slot(cx.pin(bound)));
    let holds_value = |reference: &Reference| reference.cell(cx).is_some_and(|cell| cell.get(cx).is_some());
    bound.or_else(|| outermost(cx).get_name(cx, name).map(Reference::from_slot).filter(holds_value))
}

/// The binding that a parameter has outside every `parameterize`.
pub fn root_parameter<'v>(cx: &mut Context<'v>, name: Name) -> Reference<'v> {
    let refs = outermost(cx);
    refs.get_name(cx, name).map(Reference::from_slot).unwrap_or_else(|| {
        let reference = Reference::to_cell(cx, name, Cell::new(cx, None));
        refs.set_name(cx, name, *reference);
        reference
    })
}

#[natives]
impl Functions {
    /// Returns the value of the parameter with a name, or the default if it has no binding.
    #[intrinsic(Domestic)]
    fn parameter<'v>(cx: &mut Context<'v>, name: Value<'v>, #[named] default: Option<Value<'v>>) -> Result<Step<'v>> {
        let name = to_str(cx, name).map(|name| cx.intern(name))?;
        match (parameter(cx, name), default) {
            (Some(binding), _) => binding.start_get(cx),
            (None, Some(default)) => Ok(Step::done(default)),
            (None, None) => Err(cx.name_error(
                &classes::NAME_ERROR,
                &name.to_string(),
                format!("Param {name} has no binding and no default"),
            )),
        }
    }
}

#[natives]
impl Helpers {
    fn bind_parameters<'v>(cx: &Context<'v>, names: Tuple<'v>, values: &[Value<'v>]) -> Bindings<'v> {
        let bind = |(&name, &value)| *Reference::to_cell(cx, Name::from_slot(name), Cell::new(cx, Some(value)));
        let refs: Vec<_> = names.items().iter().zip(values).map(bind).collect();
        Bindings::create(cx, &[*names, *Tuple::new(cx, &refs)])
    }
}
