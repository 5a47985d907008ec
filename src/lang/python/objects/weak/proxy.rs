//! `weakref.proxy`: each operation goes to the target.

use heddle::bytecode::{BinaryOp, CompareOp, UnaryOp};
use heddle::*;

use super::super::support::{AttributeName, address, then_none};
use super::reference::describe;
use crate::lang::python::builtins;
use crate::lang::python::errors::REFERENCE_ERROR;
use crate::lang::python::text::to_str;

pub static PROXY: ClassDef = ClassDef::new("ProxyType")
    .module("weakref")
    .fields(Proxy::FIELDS)
    .members(&[ProxyMembers::ALL, ProxyOperators::ALL])
    .sealed();
pub static CALLABLE_PROXY: ClassDef =
    ClassDef::new("CallableProxyType").extends(&PROXY).module("weakref").members(&[CallableProxyMembers::ALL]).sealed();

#[record(PROXY)]
pub struct Proxy<'v> {
    target: Weak<'v>,
    callback: Value<'v>,
}

/// An operand: the target if it is a proxy, and otherwise itself.
pub struct Target<'v>(Value<'v>);

impl<'v> FromValue<'v> for Target<'v> {
    fn expected() -> &'static str {
        "object"
    }

    fn from_value(cx: &mut Context<'v>, value: Value<'v>) -> Result<Option<Self>> {
        match Proxy::of(cx, value).map_or(Some(value), |proxy| proxy.target(cx).get(cx)) {
            Some(target) => Ok(Some(Self(target))),
            None => Err(cx.error(&REFERENCE_ERROR, "weakly-referenced object no longer exists")),
        }
    }
}

fn start_builtin<'v>(cx: &mut Context<'v>, name: &str, target: Target) -> Result<Step<'v>> {
    let function = builtins(cx).get_str(cx, name).unwrap_or(Value::NONE);
    cx.start_call(function, Args::new(&[target.0]))
}

#[natives]
impl ProxyMembers {
    fn __repr__<'v>(cx: &mut Context<'v>, this: Proxy<'v>) -> Result<String> {
        Ok(format!("<weakproxy at {}; {}>", address(*this), describe(cx, this.target(cx).get(cx))?))
    }

    fn __str__<'v>(cx: &mut Context<'v>, this: Target<'v>) -> Result<Str<'v>> {
        to_str(cx, this.0)
    }

    #[intrinsic(Absent)]
    fn __hash__() {}

    fn __getattribute__<'v>(cx: &mut Context<'v>, this: Target<'v>, name: AttributeName<'v>) -> Result<Step<'v>> {
        cx.start_get_attr(this.0, name.0)
    }

    fn __setattr__<'v>(
        cx: &mut Context<'v>,
        this: Target<'v>,
        name: AttributeName<'v>,
        value: Value<'v>,
    ) -> Result<()> {
        cx.set_attr(this.0, name.0, value)
    }

    fn __delattr__<'v>(cx: &mut Context<'v>, this: Target<'v>, name: AttributeName<'v>) -> Result<Step<'v>> {
        let step = cx.start_set_attr(this.0, name.0, None);
        then_none(cx, step)
    }

    fn __getitem__<'v>(cx: &mut Context<'v>, this: Target<'v>, key: Target<'v>) -> Result<Step<'v>> {
        cx.start_get_item(this.0, key.0)
    }

    fn __setitem__<'v>(cx: &mut Context<'v>, this: Target<'v>, key: Value<'v>, value: Value<'v>) -> Result<()> {
        cx.set_item(this.0, key, Some(value))
    }

    fn __delitem__<'v>(cx: &mut Context<'v>, this: Target<'v>, key: Value<'v>) -> Result<()> {
        cx.set_item(this.0, key, None)
    }

    fn __contains__<'v>(cx: &mut Context<'v>, this: Target<'v>, item: Value<'v>) -> Result<Step<'v>> {
        cx.start_contains(this.0, item)
    }

    fn __bool__<'v>(cx: &mut Context<'v>, this: Target<'v>) -> Result<Step<'v>> {
        cx.start_truth(this.0)
    }

    fn __index__<'v>(cx: &mut Context<'v>, this: Target<'v>) -> Result<Int<'v>> {
        cx.index(this.0)
    }
}

#[natives]
impl CallableProxyMembers {
    fn __call__<'v>(cx: &mut Context<'v>, this: Target<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        cx.start_call(this.0, args)
    }
}

macro_rules! operators {
    (
        builtins: $($method:ident $builtin:literal)*;
        unary: $($unary:ident $unary_op:ident)*;
        comparisons: $($comparison:ident $compare_op:ident)*;
        binary: $($left:ident $right:ident $in_place:ident $op:ident)*;
    ) => {
        #[natives]
        impl ProxyOperators {
            $(fn $method<'v>(cx: &mut Context<'v>, this: Target<'v>) -> Result<Step<'v>> {
                start_builtin(cx, $builtin, this)
            })*
            $(fn $unary<'v>(cx: &mut Context<'v>, this: Target<'v>) -> Result<Step<'v>> {
                cx.start_unary(UnaryOp::$unary_op, this.0)
            })*
            $(fn $comparison<'v>(cx: &mut Context<'v>, this: Target<'v>, other: Target<'v>) -> Result<Step<'v>> {
                cx.start_compare(CompareOp::$compare_op, this.0, other.0)
            })*
            $(
                fn $left<'v>(cx: &mut Context<'v>, this: Target<'v>, other: Target<'v>) -> Result<Step<'v>> {
                    cx.start_binary(BinaryOp::$op, this.0, other.0)
                }

                fn $right<'v>(cx: &mut Context<'v>, this: Target<'v>, other: Target<'v>) -> Result<Step<'v>> {
                    cx.start_binary(BinaryOp::$op, other.0, this.0)
                }

                fn $in_place<'v>(cx: &mut Context<'v>, this: Target<'v>, other: Target<'v>) -> Result<Step<'v>> {
                    cx.start_in_place(BinaryOp::$op, this.0, other.0)
                }
            )*
        }
    };
}

operators! {
    builtins: __len__ "len" __iter__ "iter" __next__ "next" __reversed__ "reversed" __int__ "int" __float__ "float"
        __bytes__ "bytes" __abs__ "abs";
    unary: __neg__ Neg __pos__ Pos __invert__ Invert;
    comparisons: __lt__ Lt __le__ Le __eq__ Eq __ne__ Ne __gt__ Gt __ge__ Ge;
    binary: __add__ __radd__ __iadd__ Add __sub__ __rsub__ __isub__ Sub __mul__ __rmul__ __imul__ Mul
        __truediv__ __rtruediv__ __itruediv__ Div __floordiv__ __rfloordiv__ __ifloordiv__ FloorDiv
        __mod__ __rmod__ __imod__ Mod __pow__ __rpow__ __ipow__ Pow __matmul__ __rmatmul__ __imatmul__ MatMul
        __lshift__ __rlshift__ __ilshift__ Shl __rshift__ __rrshift__ __irshift__ Shr
        __and__ __rand__ __iand__ And __or__ __ror__ __ior__ Or __xor__ __rxor__ __ixor__ Xor;
}
