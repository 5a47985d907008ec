//! The module `bisect`.

use heddle::*;

use super::sort::is_less;
use crate::lang::python::ModuleDef;

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[Searches::ALL],
    finish: |cx, globals| {
        for alias in ["bisect", "insort"] {
            let function = globals.get_str(cx, format!("{alias}_right"));
            globals.set_str(cx, alias, function);
        }
        Ok(())
    },
    ..ModuleDef::new("bisect", "Binary search in sorted sequences.")
};

/// A search of part of a sequence.
struct Search<'v> {
    sequence: Value<'v>,
    low: Option<i64>,
    high: Option<i64>,
    key: Option<Value<'v>>,
    /// Whether it finds the place after any equal items, and not the one before them.
    goes_right: bool,
}

impl Search<'_> {
    fn place(&self, cx: &mut Context, target: Value) -> Result<usize> {
        let mut low = usize::try_from(self.low.unwrap_or(0)).map_err(|_| cx.value_error("lo must be non-negative"))?;
        let mut high = match self.high {
            None | Some(-1) => cx.len(self.sequence)?,
            Some(high) => high.max(0) as usize,
        };
        while low < high {
            let middle = low.midpoint(high);
            let item = match List::exact(self.sequence).and_then(|list| list.get(cx, middle)) {
                Some(item) => item,
                None => cx.get_item(self.sequence, middle.into_value(cx))?,
            };
            let item = self.key.map_or(Ok(item), |key| cx.call(key, &[item]))?;
            let lies_after = if self.goes_right { !is_less(cx, target, item)? } else { is_less(cx, item, target)? };
            if lies_after { low = middle + 1 } else { high = middle }
        }
        Ok(low)
    }

    fn insert(&self, cx: &mut Context, item: Value) -> Result<()> {
        let target = match self.key {
            Some(key) => cx.call(key, &[item])?,
            None => item,
        };
        let place = self.place(cx, target)?;
        match List::exact(self.sequence) {
            Some(list) => super::list::insert(cx, list, place, item),
            None => cx.call_method(self.sequence, "insert", &[place.into_value(cx), item]).map(drop),
        }
    }
}

macro_rules! searches {
    ($(#[doc = $doc:literal] $name:ident = $action:ident($goes_right:literal) -> $result:ty;)*) => {
        #[natives]
        impl Searches {
            $(#[doc = $doc]
            fn $name<'v>(
                cx: &mut Context<'v>,
                #[named] a: Value<'v>,
                #[named] x: Value<'v>,
                #[named] lo: Option<i64>,
                #[named] hi: OrNone<i64>,
                #[named_only] key: OrNone<Value<'v>>,
            ) -> Result<$result> {
                Search { sequence: a, low: lo, high: hi.0, key: key.0, goes_right: $goes_right }.$action(cx, x)
            })*
        }
    };
}

searches! {
    /// Where `x` belongs in the sorted sequence `a`, before any equal items.
    bisect_left = place(false) -> usize;
    /// Where `x` belongs in the sorted sequence `a`, after any equal items.
    bisect_right = place(true) -> usize;
    /// Puts `x` into the sorted sequence `a`, before any equal items.
    insort_left = insert(false) -> ();
    /// Puts `x` into the sorted sequence `a`, after any equal items.
    insort_right = insert(true) -> ();
}
