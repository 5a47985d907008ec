//! The helpers behind `with`, and behind names that live in a mapping.

use heddle::*;

#[natives]
impl StatementHelpers {
    fn namespace_lookup<'v>(
        cx: &mut Context<'v>,
        namespace: Value<'v>,
        name: Name<'v>,
    ) -> Result<Option<(Value<'v>,)>> {
        let found = match Dict::exact(namespace) {
            Some(dict) => dict.get_name(cx, name),
            None => {
                let outcome = cx.get_item(namespace, *name);
                cx.tolerate(outcome, &classes::KEY_ERROR)?
            }
        };
        Ok(found.map(|value| (value,)))
    }

    fn namespace_delete<'v>(cx: &mut Context<'v>, namespace: Value<'v>, name: Name<'v>) -> Result<()> {
        let outcome = cx.set_item(namespace, *name, None);
        cx.tolerate(outcome, &classes::KEY_ERROR)?.ok_or_else(|| {
            cx.name_error(&classes::NAME_ERROR, &name.to_string(), format!("name '{name}' is not defined"))
        })
    }

    fn context_method<'v>(cx: &mut Context<'v>, manager: Value<'v>, name: Name<'v>) -> Result<Step<'v>> {
        let class = cx.class_of(manager);
        match class.lookup(cx, name) {
            Some(method) => cx.start_bind(method, Some(manager), class),
            None => Err(not_a_manager(cx, class, name)),
        }
    }
}

#[cold]
fn not_a_manager(cx: &Context, class: Class, missing: Name) -> Thrown {
    let (wanted, other, statement, methods) = match missing.text().as_bytes().starts_with(b"__a") {
        true => ("asynchronous ", "", "with", ["__enter__", "__exit__"]),
        false => ("", "asynchronous ", "async with", ["__aenter__", "__aexit__"]),
    };
    let name = class.name(cx);
    let mut message =
        format!("'{name}' object does not support the {wanted}context manager protocol (missed {missing} method)");
    if methods.iter().all(|method| class.lookup(cx, cx.name(method)).is_some()) {
        message += &format!(" but it supports the {other}context manager protocol. Did you mean to use '{statement}'?");
    }
    cx.type_error(message)
}
