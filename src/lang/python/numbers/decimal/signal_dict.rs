//! A context's flags or traps, as a mapping from signals to booleans.

use heddle::*;

use super::context::DecimalContext;
use super::signals::Signals;
use crate::lang::python::{containers, text};

/// A live view of a context's flags or traps.
#[record(SIGNAL_DICT)]
pub(super) struct SignalDict<'v> {
    context: DecimalContext<'v>,
    shows_traps: bool,
}

static SIGNAL_DICT: ClassDef =
    ClassDef::new("SignalDict").module("decimal").fields(SignalDict::FIELDS).members(&[Members::ALL]).sealed();

impl SignalDict<'_> {
    fn signals<'a>(self, cx: &'a mut Context) -> &'a mut Signals {
        let shows_traps = self.shows_traps(cx);
        let settings = self.context(cx).settings_mut(cx);
        if shows_traps { &mut settings.traps } else { &mut settings.flags }
    }

    /// Calls a method of a dict that has the same items.
    fn as_dict<'w>(self, cx: &mut Context<'w>, method: &str, arguments: &[Value]) -> Result<Value<'w>> {
        let dict = Members::copy(cx, self)?;
        cx.call_method(*dict, method, arguments)
    }
}

#[natives]
impl Members {
    /// A dict with the same items.
    fn copy<'v>(cx: &mut Context<'v>, this: SignalDict) -> Result<Dict<'v>> {
        let (dict, set) = (Dict::new(cx), *this.signals(cx));
        Signals::ALL
            .classes(cx)
            .try_for_each(|(signal, class)| dict.insert(cx, class, Value::bool(set.has(signal))))?;
        Ok(dict)
    }

    /// Whether a signal is set.
    fn __getitem__(cx: &mut Context, this: SignalDict, key: Value) -> Result<bool> {
        Signals::of(cx, key).map(|signal| this.signals(cx).has(signal))
    }

    /// Sets or clears a signal.
    fn __setitem__(cx: &mut Context, this: SignalDict, key: Value, value: bool) -> Result<()> {
        let (signal, set) = (Signals::of(cx, key)?, this.signals(cx));
        *set = set.without(signal) | signal.when(value);
        Ok(())
    }

    /// Raises `ValueError`.
    fn __delitem__(cx: &Context, _this: SignalDict, _key: Value) -> Result<()> {
        Err(cx.value_error("signal keys cannot be deleted"))
    }

    /// Sets or clears the signals that a mapping, or some pairs, name.
    fn update<'v>(cx: &mut Context<'v>, this: SignalDict<'v>, other: Value<'v>) -> Result<()> {
        let (changes, mut position) = (Dict::new(cx), 0);
        containers::update_dict(cx, changes, other)?;
        while let Some((key, value)) = changes.next_entry(cx, &mut position) {
            cx.is_true(value).and_then(|value| Self::__setitem__(cx, this, key, value))?;
        }
        Ok(())
    }

    /// How many signals there are.
    fn __len__(cx: &Context, _this: SignalDict) -> usize {
        Signals::ALL.classes(cx).count()
    }

    /// Iterates over the signals.
    fn __iter__<'v>(cx: &mut Context<'v>, _this: SignalDict<'v>) -> Result<Value<'v>> {
        cx.iter(*Tuple::new(cx, &Signals::ALL.to_list(cx)))
    }

    /// Whether a mapping has the same items.
    fn __eq__<'v>(cx: &mut Context<'v>, this: SignalDict<'v>, value: Value<'v>) -> Result<Value<'v>> {
        let other = SignalDict::of(cx, value).map_or(Ok(value), |other| Self::copy(cx, other).map(|dict| *dict))?;
        this.as_dict(cx, "__eq__", &[other])
    }

    #[intrinsic(Absent)]
    fn __hash__() {}

    /// The items, as a dict shows them.
    fn __repr__<'v>(cx: &mut Context<'v>, this: SignalDict<'v>) -> Result<String> {
        let dict = Self::copy(cx, this)?;
        Ok(text::repr(cx, *dict)?.to_string().replace(": ", ":"))
    }

    /// Whether a signal is set, or a default for anything else.
    fn get<'v>(
        cx: &mut Context<'v>,
        this: SignalDict<'v>,
        key: Value<'v>,
        #[named] default: Option<Value<'v>>,
    ) -> Result<Value<'v>> {
        this.as_dict(cx, "get", &[key, default.unwrap_or(Value::NONE)])
    }

    /// The signals.
    fn keys<'v>(cx: &mut Context<'v>, this: SignalDict<'v>) -> Result<Value<'v>> {
        this.as_dict(cx, "keys", &[])
    }

    /// Whether each signal is set.
    fn values<'v>(cx: &mut Context<'v>, this: SignalDict<'v>) -> Result<Value<'v>> {
        this.as_dict(cx, "values", &[])
    }

    /// Each signal, and whether it is set.
    fn items<'v>(cx: &mut Context<'v>, this: SignalDict<'v>) -> Result<Value<'v>> {
        this.as_dict(cx, "items", &[])
    }
}

/// The signals that are set in a mapping that has all of them.
pub(super) fn read_dict(cx: &mut Context, value: Value) -> Result<Signals> {
    if let Some(view) = SignalDict::of(cx, value) {
        return Ok(*view.signals(cx));
    }
    let dict = Dict::of(value).ok_or_else(|| cx.type_error("argument must be a signal dict"))?;
    let is_complete = dict.len(cx) == Signals::ALL.classes(cx).count();
    Signals::ALL.classes(cx).try_fold(Signals::NONE, |set, (signal, class)| {
        let entry = dict.get(cx, class)?.filter(|_| is_complete);
        let entry = entry.ok_or_else(|| cx.error(&classes::KEY_ERROR, "invalid signal dict"))?;
        Ok(set | signal.when(cx.is_true(entry)?))
    })
}

/// The same, or the signals in a list.
pub(super) fn read_list_or_dict(cx: &mut Context, value: Value) -> Result<Signals> {
    let Some(list) = List::of(value) else { return read_dict(cx, value) };
    cx.spend(list.len(cx));
    list.items(cx).iter().try_fold(Signals::NONE, |set, &class| Ok(set | Signals::of(cx, class)?))
}
