//! The methods that several types share.

use heddle::bytecode::CompareOp;
use heddle::*;

use super::wrong_receiver;
use crate::lang::kiwi::value::{self, Number, Type, View, compare, deep_copy, invalid_operation, raise, view};

#[natives]
impl AnyValue {
    fn clone<'v>(cx: &mut Context<'v>, this: Value<'v>) -> Result<Value<'v>> {
        match view(cx, this) {
            View::Object(instance) => super::instance::shallow_copy(cx, instance),
            View::Bytes(bytes) => super::bytes::copy_of(cx, bytes).map(|copy| *copy),
            _ => deep_copy(cx, this),
        }
    }

    fn is_a(cx: &Context, this: Value, type_name: Value) -> Result<bool> {
        match view(cx, type_name) {
            View::String(name) => Ok(value::is_a(cx, this, name.text())),
            View::Struct(class) => Ok(value::is_a(cx, this, class.name(cx).text())),
            _ => Err(value::wrong_parameter(cx, "is_a", 0, "Struct or String", type_name)),
        }
    }

    fn pretty<'v>(cx: &mut Context<'v>, this: Value) -> Result<Str<'v>> {
        value::pretty(cx, this)
    }

    fn truthy(this: bool) -> bool {
        this
    }

    fn r#type<'v>(cx: &Context<'v>, this: Value) -> Str<'v> {
        value::type_name(cx, this)
    }

    /// Whether the value is empty or zero. With a default, that or else the value.
    fn empty<'v>(cx: &mut Context<'v>, this: Value<'v>, default: Option<Value<'v>>) -> Result<Value<'v>> {
        use Type::*;
        if matches!(Type::of(cx, this), Object | Lambda | Struct | Date | Generator | Package) {
            return Err(invalid_operation(cx, "Type cannot be empty."));
        }
        let is_empty = !cx.is_true(this)?;
        Ok(default.map_or(Value::bool(is_empty), |default| if is_empty { default } else { this }))
    }

    // What is no list or bytes has no ends, and ignores what is pushed.

    fn first(_this: Value) {}

    fn last(_this: Value) {}

    fn push<'v>(this: Value<'v>, _value: Value) -> Value<'v> {
        this
    }

    fn append<'v>(this: Value<'v>, _value: Value) -> Value<'v> {
        this
    }
}

#[natives]
impl Sized {
    #[intrinsic(Len)]
    fn size(cx: &mut Context, this: Value) -> Result<usize> {
        cx.len(this)
    }

    #[intrinsic(Len)]
    fn length(cx: &mut Context, this: Value) -> Result<usize> {
        cx.len(this)
    }
}

#[natives]
impl Ordered {
    /// Whether the value lies between two others, which may come in either order.
    fn between(cx: &mut Context, this: Value, a: Value, b: Value) -> Result<bool> {
        let family = |value| match Type::of(cx, value) {
            Type::Integer | Type::Float => "Number".to_owned(),
            other => other.title(),
        };
        if this.as_bool().is_some() {
            return Err(wrong_receiver(cx, this, text::Text::new("between")));
        } else if let Some(index) = [a, b].iter().position(|&bound| family(bound) != family(this)) {
            return Err(value::wrong_parameter(cx, "between", index, &family(this), [a, b][index]));
        }
        let (low, high) = if compare(cx, CompareOp::Le, a, b)? { (a, b) } else { (b, a) };
        Ok(compare(cx, CompareOp::Le, low, this)? && compare(cx, CompareOp::Le, this, high)?)
    }
}

pub(crate) fn clamp(cx: &Context, number: f64, min: f64, max: f64) -> Result<f64> {
    match number {
        _ if min > max => Err(raise(cx, "RangeError", "The minimum is greater than the maximum.")),
        _ if number < min => Ok(min),
        _ if number > max => Ok(max),
        _ => Ok(number),
    }
}

#[natives]
impl Numbers {
    fn clamp(cx: &Context, this: Number, min: Number, max: Number) -> Result<f64> {
        clamp(cx, this.0, min.0, max.0)
    }
}
