//! Lazy annotations, as functions, classes and modules share them.

use heddle::*;

/// `annotationlib.Format.VALUE`
pub const VALUE_FORMAT: i32 = 1;

/// Evaluates annotations with an `__annotate__` function. Without one there are none.
pub fn evaluate<'v>(cx: &mut Context<'v>, annotate: Option<Value>) -> Result<Value<'v>> {
    let Some(annotate) = annotate.filter(|&annotate| cx.is_callable(annotate)) else { return Ok(*Dict::new(cx)) };
    match cx.call(annotate, &[Value::int(VALUE_FORMAT)])? {
        annotations if Dict::of(annotations).is_some() => Ok(annotations),
        other => Err(cx.type_error(format!("__annotate__ returned non-dict of type '{}'", cx.type_name(other)))),
    }
}

/// What is being given to `__annotate__`.
pub fn required_annotate<'v>(cx: &Context, annotate: Option<Value<'v>>) -> Result<Value<'v>> {
    match annotate {
        None => Err(cx.type_error("cannot delete __annotate__ attribute")),
        Some(annotate) if annotate.is_none() || cx.is_callable(annotate) => Ok(annotate),
        Some(_) => Err(cx.type_error("__annotate__ must be callable or None")),
    }
}

/// The annotations of an object that keeps both attributes in a dict.
pub fn cached<'v>(cx: &mut Context<'v>, home: Dict) -> Result<Value<'v>> {
    if let Some(known) = home.get_str(cx, "__annotations__") {
        return Ok(known);
    }
    let annotations = evaluate(cx, home.get_str(cx, "__annotate__"))?;
    home.set_str(cx, "__annotations__", annotations);
    Ok(annotations)
}

/// Sets or deletes the annotations of such an object.
pub fn replace(cx: &mut Context, home: Dict, annotations: Option<Value>) {
    home.remove_name(cx, cx.name("__annotate__"));
    match annotations {
        Some(annotations) => home.set_str(cx, "__annotations__", annotations),
        None => _ = home.remove_name(cx, cx.name("__annotations__")),
    }
}

/// Sets the `__annotate__` of such an object.
pub fn replace_annotate(cx: &mut Context, home: Dict, annotate: Option<Value>) -> Result<()> {
    let annotate = required_annotate(cx, annotate)?;
    if !annotate.is_none() && home.len(cx) > 0 {
        home.remove_name(cx, cx.name("__annotations__"));
    }
    home.set_str(cx, "__annotate__", annotate);
    Ok(())
}
