//! Built-in tuples with named items, such as `sys.float_info`.

use heddle::*;

use crate::lang::python::{objects, text};

/// Declares a built-in subclass of `tuple` whose items have names. Attributes that are not items
/// may follow a `+`, and more tables of members a `with`.
///
/// ```text
/// named_tuple!(static STRUCT_TIME = "time"."struct_time" { tm_year, tm_mon } + { tm_zone } with [More::ALL]);
/// ```
macro_rules! named_tuple {
    (
        $(#[$doc:meta])* $visibility:vis static $class:ident = $module:literal . $name:literal
        { $($item:ident),* $(,)? } $(+ { $($extra:ident),* $(,)? })? $(with [$($table:expr),*])? $(;)?
    ) => {
        $(#[$doc])*
        $visibility static $class: ::heddle::ClassDef = {
            use ::heddle::{Class, Context, Field, Original, Result, Str, Tuple, Value};
            use $crate::lang::python::containers::NamedItems;

            #[allow(non_camel_case_types)]
            enum Position { $($item),* }

            const EXTRAS: &[Field] = &[$($(Field { name: stringify!($extra), exposure: ::heddle::Exposure::ReadOnly, is_required: false }),*)?];
            const ITEMS: NamedItems = NamedItems { names: &[$(stringify!($item)),*], extras: EXTRAS.len() };

            #[::heddle::natives]
            impl Members {
                fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, #[named] sequence: Value<'v>) -> Result<Value<'v>> {
                    ITEMS.construct(cx, cls, &$class, sequence)
                }

                fn __repr__<'v>(cx: &mut Context<'v>, this: Original<'v, Tuple<'v>>) -> Result<Str<'v>> {
                    ITEMS.repr(cx, this)
                }

                fn __reduce__<'v>(cx: &mut Context<'v>, this: Original<'v, Tuple<'v>>) -> Value<'v> {
                    ITEMS.reduce(cx, &$class, this)
                }

                $(#[getter]
                fn $item<'v>(this: Tuple<'v>) -> Option<Value<'v>> {
                    this.items().get(Position::$item as usize).copied()
                })*
            }

            ::heddle::ClassDef::new($name)
                .module($module)
                .extends(&::heddle::classes::TUPLE)
                .fields(EXTRAS)
                .members(&[$($($table,)*)? Members::ALL])
        };
    };
}

pub(crate) use named_tuple;

/// An instance of a class that was declared with [`named_tuple!`].
pub(crate) fn new_named_tuple<'v>(
    cx: &mut Context<'v>,
    class: &'static ClassDef,
    items: &[Value],
) -> Result<Value<'v>> {
    new_named_tuple_with(cx, class, items, &[])
}

/// The same, with values for the attributes that are not items.
pub(crate) fn new_named_tuple_with<'v>(
    cx: &mut Context<'v>,
    class: &'static ClassDef,
    items: &[Value],
    extras: &[Value],
) -> Result<Value<'v>> {
    build(cx, cx.class(class), class, items, extras)
}

fn build<'v>(
    cx: &mut Context<'v>,
    class: Class,
    base: &ClassDef,
    items: &[Value],
    extras: &[Value],
) -> Result<Value<'v>> {
    let object = Instance::wrapping(cx, class, *Tuple::new(cx, items))?;
    for (index, &extra) in extras.iter().enumerate() {
        Instance::exact(object).expect("a named tuple wraps its items").set_slot(cx, base.first_field() + index, extra);
    }
    Ok(object)
}

/// What the members of one such class know about it.
pub(crate) struct NamedItems {
    pub names: &'static [&'static str],
    pub extras: usize,
}

impl NamedItems {
    pub fn construct<'v>(
        &self,
        cx: &mut Context<'v>,
        class: Class,
        base: &'static ClassDef,
        source: Value,
    ) -> Result<Value<'v>> {
        class.check_layout(cx, base)?;
        let (values, least) = (cx.tuple_of(source)?.items(), self.names.len());
        let wanted = match values.len() {
            given if (least..=least + self.extras).contains(&given) => {
                return build(cx, class, base, &values[..least], &values[least..]);
            }
            _ if self.extras == 0 => format!("a {least}"),
            given if given < least => format!("an at least {least}"),
            _ => format!("an at most {}", least + self.extras),
        };
        let name = objects::full_name(cx, class)?;
        Err(cx.type_error(format!("{name}() takes {wanted}-sequence ({}-sequence given)", values.len())))
    }

    pub fn repr<'v>(&self, cx: &mut Context<'v>, Original(tuple, object): Original<Tuple>) -> Result<Str<'v>> {
        let mut out = heddle::text::TextBuf::from(objects::full_name(cx, cx.class_of(object))? + "(");
        for (index, (name, &item)) in self.names.iter().zip(tuple.items()).enumerate() {
            out.push(format!("{}{name}=", if index > 0 { ", " } else { "" }));
            text::write_repr(cx, &mut out, item)?;
        }
        out.push(")");
        Ok(cx.string(out))
    }

    pub fn reduce<'v>(
        &self,
        cx: &Context<'v>,
        base: &'static ClassDef,
        Original(tuple, object): Original<Tuple>,
    ) -> Value<'v> {
        let mut values = cx.pin_all(tuple.items());
        if let Some(instance) = Instance::exact(object).filter(|_| cx.is_a(object, base)) {
            values.extend((0..self.extras).map(|index| instance.slot(cx, base.first_field() + index)));
        }
        (cx.class_of(object), (Tuple::new(cx, &values),)).into_value(cx)
    }
}
