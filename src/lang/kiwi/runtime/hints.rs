//! The part of a type hint's check that is not compiled inline.

use heddle::*;

use super::{is_enum, program_globals, statics};
use crate::lang::kiwi::value::{self, Type, hashmap, raise};

/// A hint that names an enum stands for the values of its members.
fn is_member<'v>(cx: &mut Context<'v>, value: Value<'v>, name: &str) -> Result<bool> {
    let class = program_globals(cx).get_str(cx, name).and_then(Class::exact).filter(|&class| is_enum(cx, class));
    let Some(members) = class.map(|class| statics(cx, class)) else { return Ok(false) };
    let mut members = hashmap::entries(cx, members).into_iter();
    members.try_fold(false, |found, (_, member)| Ok(found || value::equal(cx, member, value)?))
}

#[natives]
impl Hints {
    #[intrinsic(IsInstance)]
    fn is_instance<'v>(cx: &Context<'v>, value: Value<'v>, class: Value<'v>) -> bool {
        Class::exact(class).is_some_and(|class| cx.is_instance(value, class))
    }

    fn is_object(cx: &Context, value: Value) -> bool {
        Type::of(cx, value) == Type::Object
    }

    fn check_hint<'v>(cx: &mut Context<'v>, value: Value<'v>, hint: Str<'v>, subject: Str<'v>) -> Result<()> {
        for name in value::lossy(hint).split('|') {
            if value::is_a(cx, value, name.rsplit("::").next().unwrap_or(name).as_ref()) || is_member(cx, value, name)?
            {
                return Ok(());
            }
        }
        let found = value::type_in_words(cx, value);
        Err(raise(cx, "TypeError", format!("Expected type `{hint}` for {subject} but received `{found}`.")))
    }
}
