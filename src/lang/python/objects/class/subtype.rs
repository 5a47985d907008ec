//! `isinstance` and `issubclass`.

use heddle::*;

use super::super::typing::union_members;

/// What an object says that its class is. A proxy may name that of its target.
pub fn claimed_class<'v>(cx: &mut Context<'v>, object: Value) -> Result<Option<Value<'v>>> {
    let member = cx.lookup_special(object, Special::Class).and_then(|member| Accessor::of(cx, member));
    if member.is_some() && cx.overridden(object, Special::GetAttribute).is_none() {
        return Ok(Some(*cx.class_of(object)));
    }
    cx.find_attr(object, cx.special(Special::Class))
}

/// `isinstance` without asking the metaclass.
pub fn is_real_instance(cx: &mut Context, object: Value, class: Class) -> Result<bool> {
    if cx.is_instance(object, class) {
        return Ok(true);
    }
    Ok(claimed_class(cx, object)?.and_then(Class::exact).is_some_and(|claimed| claimed.is_subclass(cx, class)))
}

pub fn required_class<'v>(cx: &Context, subclass: Value<'v>) -> Result<Class<'v>> {
    Class::exact(subclass).ok_or_else(|| cx.type_error("issubclass() arg 1 must be a class"))
}

/// Puts a question to a class, to each of a tuple or union of them, or to the method that overrides the answer.
fn check(
    cx: &mut Context,
    subject: Value,
    classes: Value,
    method: Special,
    by_default: fn(&mut Context, Value, Class) -> Result<bool>,
) -> Result<bool> {
    let custom = cx.overridden(classes, method);
    if let (None, Some(class)) = (custom, Class::exact(classes)) {
        return by_default(cx, subject, class);
    } else if let Some(alternatives) = Tuple::of(classes).or_else(|| union_members(cx, classes)) {
        cx.check_depth()?;
        for &class in alternatives.items() {
            cx.poll()?;
            if cx.scope(|cx| check(cx, subject, class, method, by_default))? {
                return Ok(true);
            }
        }
        return Ok(false);
    }
    match (custom, method) {
        (Some(_), Special::InstanceCheck) if cx.class_of(subject).is(classes) => Ok(true),
        (Some(custom), _) => {
            let answer = cx.start_member(custom, classes, Args::new(&[subject])).and_then(|step| cx.finish(step))?;
            cx.is_true(answer)
        }
        (None, Special::InstanceCheck) => {
            Err(cx.type_error("isinstance() arg 2 must be a type, a tuple of types, or a union"))
        }
        (None, _) => {
            required_class(cx, subject)?;
            Err(cx.type_error("issubclass() arg 2 must be a class, a tuple of classes, or a union"))
        }
    }
}

/// `isinstance(object, classes)`.
pub fn is_instance(cx: &mut Context, object: Value, classes: Value) -> Result<bool> {
    // What the intrinsic answers costs no fuel here either.
    let plain = cx.plain_instance_check(object, classes).or(cx.class_of(object).is(classes).then_some(true));
    plain.map_or_else(|| check(cx, object, classes, Special::InstanceCheck, is_real_instance), Ok)
}

/// `issubclass(subclass, classes)`.
pub fn is_subclass(cx: &mut Context, subclass: Value, classes: Value) -> Result<bool> {
    check(cx, subclass, classes, Special::SubclassCheck, |cx, subclass, class| {
        Ok(required_class(cx, subclass)?.is_subclass(cx, class))
    })
}

#[natives]
impl SubtypeFunctions {
    /// Tells whether an object is an instance of a class, or of any in a tuple or union.
    #[intrinsic(IsInstance)]
    fn isinstance(cx: &mut Context, object: Value, classes: Value) -> Result<bool> {
        is_instance(cx, object, classes)
    }

    /// Tells whether a class descends from another, or from any in a tuple or union.
    fn issubclass(cx: &mut Context, subclass: Value, classes: Value) -> Result<bool> {
        is_subclass(cx, subclass, classes)
    }
}
