//! The generic bodies whose meaning a [`Dialect`] can replace.

use crate::exec::prelude::*;

type Outcome = Result<Step<'static>>;

#[inline]
pub fn unary(cx: &mut Context<'static>, op: UnaryOp, operand: Raw) -> Outcome {
    match cx.dialect {
        Some(dialect) => (dialect.unary)(cx, op, operand),
        None => cx.start_unary(op, operand),
    }
}

#[inline]
pub fn compare(cx: &mut Context<'static>, op: CompareOp, left: Raw, right: Raw) -> Outcome {
    match cx.dialect {
        Some(dialect) => (dialect.compare)(cx, op, left, right),
        None => cx.start_compare(op, left, right),
    }
}

#[inline]
pub fn contains(cx: &mut Context<'static>, container: Raw, item: Raw) -> Outcome {
    match cx.dialect {
        Some(dialect) => (dialect.contains)(cx, container, item),
        None => cx.start_contains(container, item),
    }
}

#[inline]
pub fn get_item(cx: &mut Context<'static>, container: Raw, key: Raw) -> Outcome {
    match cx.dialect {
        Some(dialect) => (dialect.get_item)(cx, container, key),
        None => cx.start_get_item(container, key),
    }
}

#[inline]
pub fn set_item(cx: &mut Context<'static>, container: Raw, key: Raw, value: Raw) -> Outcome {
    match cx.dialect {
        Some(dialect) => (dialect.set_item)(cx, container, key, value),
        None => cx.start_set_item(container, key, Some(value)),
    }
}

#[inline]
pub fn iter(cx: &mut Context<'static>, iterable: Raw) -> Outcome {
    match cx.dialect {
        Some(dialect) => (dialect.iter)(cx, iterable),
        None => cx.start_iter(iterable),
    }
}

#[inline]
pub fn get_attr(cx: &mut Context<'static>, object: Raw, name: Name<'static>) -> Outcome {
    let Some(dialect) = cx.dialect else { return cx.start_get_attr(object, name) };
    cx.own_attribute(object, name).map_or_else(|| (dialect.get_field)(cx, object, name), |own| Ok(Step::done(own)))
}

#[inline]
pub fn set_attr(cx: &mut Context<'static>, object: Raw, name: Name<'static>, value: Raw) -> Outcome {
    let Some(dialect) = cx.dialect else { return cx.start_set_attr(object, name, Some(value)) };
    match Instance::exact(object).filter(|_| cx.class_of(object).has_attributes(cx)) {
        Some(instance) => instance.set(cx, name, value).into_step(cx),
        None => (dialect.set_field)(cx, object, name, value),
    }
}

pub fn load_method(
    cx: &mut Context<'static>,
    dialect: &Dialect,
    object: Raw,
    receiver: Slots,
    name: Name<'static>,
) -> Outcome {
    let member = |class: Class| class.lookup(cx, name).map(|member| (Binding::of(cx, member), member));
    let own = Class::exact(object).and_then(member).filter(|(binding, _)| matches!(binding, Binding::Static(_)));
    let (callee, first) = match own.or_else(|| member(cx.class_of(object))) {
        Some((Binding::Static(wrapper), _)) => (wrapper.function(cx), Value::UNBOUND),
        Some((Binding::Method, method)) => (method, object),
        _ => ((dialect.missing_method)(cx, object, name)?, Value::UNBOUND),
    };
    receiver.set(0, first);
    Ok(Step::done(callee))
}
