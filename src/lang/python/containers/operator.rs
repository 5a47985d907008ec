//! The module `operator`.

use heddle::bytecode::{BinaryOp, CompareOp, UnaryOp};
use heddle::*;

use super::getters::{ATTR_GETTER, ITEM_GETTER, METHOD_CALLER};
use super::members::{count_equal, export_public_names, find_equal};
use crate::lang::python::ModuleDef;

pub(super) static MODULE: ModuleDef = ModuleDef {
    functions: &[Operators::ALL, Functions::ALL],
    classes: &[&ATTR_GETTER, &ITEM_GETTER, &METHOD_CALLER],
    finish: |cx, globals| {
        export_public_names(cx, globals)?;
        let names = Operators::ALL.iter().map(|native| native.signature.name);
        for name in
            names.chain(["not_", "index", "concat", "iconcat", "contains", "getitem", "setitem", "delitem", "call"])
        {
            let function = globals.get_str(cx, name);
            globals.set_str(cx, format!("__{}__", name.trim_end_matches('_')), function);
        }
        Ok(())
    },
    ..ModuleDef::new("operator", "The operators as functions.")
};

macro_rules! operators {
    (
        binary { $($start:ident $family:ident { $($name:ident $op:ident $doc:literal,)* })* }
        unary { $($unary:ident $unary_op:ident $unary_doc:literal,)* }
    ) => {
        #[natives]
        impl Operators {
            $($(#[doc = $doc]
            fn $name<'v>(cx: &mut Context<'v>, a: Value<'v>, b: Value<'v>) -> Result<Step<'v>> {
                cx.$start($family::$op, a, b)
            })*)*

            $(#[doc = $unary_doc]
            fn $unary<'v>(cx: &mut Context<'v>, a: Value<'v>) -> Result<Step<'v>> {
                cx.start_unary(UnaryOp::$unary_op, a)
            })*
        }
    };
}

operators! {
    binary {
        start_compare CompareOp {
            lt Lt "a < b", le Le "a <= b", eq Eq "a == b", ne Ne "a != b", gt Gt "a > b", ge Ge "a >= b",
        }
        start_binary BinaryOp {
            add Add "a + b", sub Sub "a - b", mul Mul "a * b", truediv Div "a / b", floordiv FloorDiv "a // b",
            r#mod Mod "a % b", pow Pow "a ** b", matmul MatMul "a @ b", lshift Shl "a << b", rshift Shr "a >> b",
            and_ And "a & b", or_ Or "a | b", xor Xor "a ^ b",
        }
        start_in_place BinaryOp {
            iadd Add "a += b", isub Sub "a -= b", imul Mul "a *= b", itruediv Div "a /= b",
            ifloordiv FloorDiv "a //= b", imod Mod "a %= b", ipow Pow "a **= b", imatmul MatMul "a @= b",
            ilshift Shl "a <<= b", irshift Shr "a >>= b", iand And "a &= b", ior Or "a |= b", ixor Xor "a ^= b",
        }
    }
    unary { neg Neg "-a", pos Pos "+a", inv Invert "~a", invert Invert "~a", abs Abs "abs(a)", }
}

fn require_sequence(cx: &Context, value: Value) -> Result<()> {
    if Dict::of(value).is_none() && cx.lookup_special(value, Special::GetItem).is_some() {
        return Ok(());
    }
    Err(cx.type_error(format!("'{}' object can't be concatenated", cx.type_name(value))))
}

/// What a value's `__length_hint__` says, unless it has none or declines.
fn hinted_length(cx: &mut Context, value: Value) -> Result<Option<i64>> {
    let Some(method) = cx.class_of(value).lookup(cx, cx.name("__length_hint__")) else { return Ok(None) };
    let hint = cx.start_member(method, value, Args::new(&[])).and_then(|step| cx.finish(step));
    let Some(hint) = cx.tolerate(hint, &classes::TYPE_ERROR)?.filter(|hint| !hint.is(Value::NOT_IMPLEMENTED)) else {
        return Ok(None);
    };
    match Int::of(hint) {
        Some(int) if int.is_negative() => Err(cx.value_error("__length_hint__() should return >= 0")),
        Some(int) => cx.index_i64(*int).map(Some),
        None => Err(cx.type_error(format!("__length_hint__ must be an integer, not {}", cx.type_name(hint)))),
    }
}

#[natives]
impl Functions {
    /// bool(a)
    fn truth(a: bool) -> bool {
        a
    }

    /// not a
    fn not_(a: bool) -> bool {
        !a
    }

    /// a is b
    fn is_(a: Value, b: Value) -> bool {
        a.is(b)
    }

    /// a is not b
    fn is_not(a: Value, b: Value) -> bool {
        !a.is(b)
    }

    /// a is None
    fn is_none(a: Value) -> bool {
        a.is_none()
    }

    /// a is not None
    fn is_not_none(a: Value) -> bool {
        !a.is_none()
    }

    /// The integer that `a` stands for.
    fn index<'v>(a: Index<'v>) -> Int<'v> {
        a.0
    }

    /// a + b, for sequences.
    fn concat<'v>(cx: &mut Context<'v>, a: Value<'v>, b: Value<'v>) -> Result<Step<'v>> {
        require_sequence(cx, a).and_then(|()| cx.start_binary(BinaryOp::Add, a, b))
    }

    /// a += b, for sequences.
    fn iconcat<'v>(cx: &mut Context<'v>, a: Value<'v>, b: Value<'v>) -> Result<Step<'v>> {
        require_sequence(cx, a).and_then(|()| cx.start_in_place(BinaryOp::Add, a, b))
    }

    /// b in a
    fn contains<'v>(cx: &mut Context<'v>, a: Value<'v>, b: Value<'v>) -> Result<Step<'v>> {
        cx.start_contains(a, b)
    }

    /// How many items of `a` are equal to `b`.
    fn countOf<'v>(cx: &mut Context<'v>, a: Value<'v>, b: Value<'v>) -> Result<usize> {
        count_equal(cx, a, b)
    }

    /// Where the first item of `a` that is equal to `b` lies.
    fn indexOf<'v>(cx: &mut Context<'v>, a: Value<'v>, b: Value<'v>) -> Result<u64> {
        find_equal(cx, a, b)
    }

    /// The item of `a` at `b`.
    fn getitem<'v>(cx: &mut Context<'v>, a: Value<'v>, b: Value<'v>) -> Result<Step<'v>> {
        cx.start_get_item(a, b)
    }

    /// Makes `c` the item of `a` at `b`.
    fn setitem<'v>(cx: &mut Context<'v>, a: Value<'v>, b: Value<'v>, c: Value<'v>) -> Result<()> {
        cx.set_item(a, b, Some(c))
    }

    /// Deletes the item of `a` at `b`.
    fn delitem<'v>(cx: &mut Context<'v>, a: Value<'v>, b: Value<'v>) -> Result<()> {
        cx.set_item(a, b, None)
    }

    /// The length of an object, or else its estimate of that, or else a default.
    fn length_hint<'v>(cx: &mut Context<'v>, object: Value<'v>, default: Option<i64>) -> Result<i64> {
        let len = cx.len(object);
        match cx.tolerate(len, &classes::TYPE_ERROR)? {
            Some(len) => Ok(len as i64),
            None => Ok(hinted_length(cx, object)?.or(default).unwrap_or(0)),
        }
    }

    /// Calls an object with the other arguments.
    fn call<'v>(cx: &mut Context<'v>, object: Value<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        cx.start_call(object, args)
    }
}
