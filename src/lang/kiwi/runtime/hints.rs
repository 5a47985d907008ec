//! The part of a type hint's check that is not compiled inline.

use heddle::*;

use super::{is_enum, program_globals, statics};
use crate::lang::kiwi::value::{self, Type, hashmap, raise};

fn fits<'v>(cx: &mut Context<'v>, value: Value<'v>, name: &str) -> Result<bool> {
    if let Some(class) =
        program_globals(cx).get_str(cx, name).and_then(Class::exact).filter(|&class| is_enum(cx, class))
    {
        let members = statics(cx, class);
        let mut members = hashmap::entries(cx, members).into_iter();
        return members.try_fold(false, |found, (_, member)| Ok(found || value::equal(cx, member, value)?));
    }
    let is_object = name == "object" && Type::of(cx, value) == Type::Object;
    Ok(is_object || value::is_a(cx, value, name.rsplit("::").next().unwrap_or(name).as_ref()))
}

#[natives]
impl Hints {
    #[intrinsic(IsInstance)]
    fn is_instance<'v>(cx: &Context<'v>, value: Value<'v>, class: Value<'v>) -> bool {
        Class::exact(class).is_some_and(|class| cx.is_instance(value, class))
    }

    fn check_hint<'v>(cx: &mut Context<'v>, value: Value<'v>, hint: Str<'v>, subject: Str<'v>) -> Result<()> {
        for name in value::lossy(hint).split('|') {
            if fits(cx, value, name)? {
                return Ok(());
            }
        }
        let found = match Type::of(cx, value) {
            Type::Object => value::type_name(cx, value),
            other => cx.str(other.name()),
        };
        Err(raise(cx, "TypeError", format!("Expected type `{hint}` for {subject} but received `{found}`.")))
    }
}
