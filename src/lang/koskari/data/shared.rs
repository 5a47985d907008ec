//! How Koskari's functions, generators and refs print. Their classes are the core's, and Python's too.

use heddle::bytecode::FunctionKind;
use heddle::*;

use crate::lang::python::text;

/// The `__repr__` that each class had, by the name of the class.
static REPLACED: Key = Key::new();

const PRINTED: [&ClassDef; 4] = [&classes::FUNCTION, &classes::METHOD, &classes::GENERATOR, &REFERENCE];

pub fn adopt_classes(cx: &mut Context) {
    let (replaced, repr) = (cx.stored_dict(&REPLACED), cx.special(Special::Repr));
    for definition in PRINTED {
        let class = cx.class(definition);
        replaced.set_str(cx, definition.name(), class.lookup(cx, repr));
        class.set_member(cx, repr, *Native::new(cx, &Members::ALL[0], *class));
    }
    for definition in [&REFERENCE, &ATTRIBUTE_REFERENCE, &ITEM_REFERENCE] {
        let annex = cx.class(definition).annex(cx);
        annex.set_str(cx, "__module__", "koskari.lib");
    }
}

/// The name of a function, if it is Koskari's. What `coroutine-fn` gives is Python's.
fn own_name<'v>(cx: &Context<'v>, function: Value) -> Option<Str<'v>> {
    let function = Function::exact(function)?;
    let bytecode = function.code(cx).bytecode();
    (bytecode.is_resumable && bytecode.kind != FunctionKind::Coroutine).then(|| function.qualified_name(cx))
}

fn describe<'v>(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<String>> {
    let address = value.identity();
    Ok(if let Some(reference) = Reference::of(cx, value) {
        let name = text::repr(cx, *reference.name(cx))?;
        Some(format!("<koskari {} {name} at {address:#x}>", cx.short_type_name(value)))
    } else if let Some(generator) = Generator::exact(value) {
        own_name(cx, *generator.function(cx)).map(|name| format!("<async_generator object {name} at {address:#x}>"))
    } else if let Some(method) = Method::exact(value)
        && let Some(name) = own_name(cx, method.function(cx))
    {
        Some(format!("<bound method '{name}' of {}>", text::repr(cx, method.receiver(cx))?))
    } else {
        own_name(cx, value).map(|name| format!("<koskari function '{name}' at {address:#x}>"))
    })
}

#[natives]
impl Members {
    fn __repr__<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Step<'v>> {
        if let Some(description) = describe(cx, this)? {
            return description.into_step(cx);
        }
        let class = PRINTED.into_iter().find(|class| cx.is_a(this, class));
        let replaced = class.and_then(|class| cx.stored_dict(&REPLACED).get_str(cx, class.name()));
        let replaced =
            replaced.ok_or_else(|| cx.type_error(format!("this __repr__ is not for '{}'", cx.type_name(this))))?;
        cx.start_member(replaced, this, Args::new(&[]))
    }
}
