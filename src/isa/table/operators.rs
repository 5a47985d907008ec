//! Arithmetic, comparisons and tests.

use quote::{format_ident, quote as q};

use crate::generate::model::Product::*;
use crate::generate::model::*;

#[derive(Clone, Copy, PartialEq)]
enum Domain {
    Integers,
    Numbers,
    Objects,
}

/// The left operand's method is a guest function.
fn guest() -> Case {
    case!(Guest(left: Shaped) => special::enter(cx, site, at, left, right, None))
        .when(q!(special::find_operator(cx, election, left.value, right)))
        .only("left", Origin::Slot)
        .or_after(&["Guest"])
        .transfers()
}

fn binary(name: &str, symbol: &str, domain: Domain) -> Family {
    let selector = format_ident!("{name}");
    let selector = q!(BinaryOp::#selector);
    let family = op(name, Value, format!("`left {symbol} right`, or `{symbol}=`."))
        .operands([read("left"), read("right"), flag("in_place")])
        .generic(q!(arithmetic::generic(cx, #selector, in_place, left, right)));
    let floats = [
        case!(Float(left: Float, right: Float) => arithmetic::float(#selector, left.0, right.0)).real(),
        case!(FloatInt(left: Float, right: Small) => arithmetic::float(#selector, left.0, right.to_float())).real(),
        case!(IntFloat(left: Small, right: Float) => arithmetic::float(#selector, left.to_float(), right.0)).real(),
    ];
    let any = case!(Number => arithmetic::number(cx, #selector, left, right))
        .when(q!(Number::check(left).and(Number::check(right)).is_some()));
    let int = case!(Int(left: Small, right: Small) => arithmetic::int(cx, #selector, left, right)).typed();
    match domain {
        Domain::Objects => family,
        Domain::Integers => family.case(int).case(any.wide()),
        Domain::Numbers => family.case(int).cases(floats).case(any.wide()),
    }
    .case(guest())
}

/// Puts a case for a constant divisor before the others, since it needs no division instruction.
fn dividing(mut family: Family) -> Family {
    let selector = format_ident!("{}", family.name);
    let case = case!(ByConstant(left: Small) => arithmetic::by_constant(cx.truncates_remainder(), BinaryOp::#selector, left, cache)).typed();
    family.cases.insert(0, case.only("right", Origin::Constant).when(q!(arithmetic::find_divisor(right, cache))));
    family.cache(q!(arithmetic::Divisor), 16)
}

fn unary(name: &str, doc: &str) -> Family {
    let selector = format_ident!("{name}");
    op(name, Value, doc)
        .operands([slot("operand")])
        .generic(q!(dialect::unary(cx, UnaryOp::#selector, operand)))
        .case(case!(Number(operand: Number) => arithmetic::unary(UnaryOp::#selector, operand)))
}

fn comparison(name: &str, symbol: &str) -> Family {
    let selector = format_ident!("{name}");
    let selector = q!(CompareOp::#selector);
    let family = op(name, Truth, format!("`left {symbol} right`."))
        .operands([slot("left"), read("right")])
        .generic(q!(dialect::compare(cx, #selector, left, right)))
        .case(case!(Int(left: Small, right: Small) => Ok(#selector.holds(&left, &right))).typed())
        .case(case!(Float(left: Float, right: Float) => Ok(#selector.holds(&left.0, &right.0))).typed())
        .case(case!(Str(left: Str, right: Str) => compare::strings(#selector, left, right)))
        .case(case!(Number(left: Number, right: Number) => compare::numbers(#selector, left, right)).wide())
        .case(guest());
    if matches!(name, "Le" | "Ge") {
        return family.case(case!(Set(left: Set, right: Set) => compare::sets(cx, #selector, left, right)));
    } else if !matches!(name, "Eq" | "Ne") {
        return family;
    }
    family
        .case(case!(Atom(left: Atom, right: Atom) => compare::atoms(cx, #selector, left, right)).wide())
        .case(
            case!(Identity => compare::identities(cx, #selector, left, right))
                .when(q!(cx.dialect.is_none() && cx.compare_by_identity(left, right)))
                .or_after(&["Identity"]),
        )
        .case(
            case!(Mixed(right: Atom) => compare::mixed(cx, #selector, left, right))
                .when(q!(cx.dialect.is_none() && cx.class_of(left).equals_no_atom(cx)))
                .or_after(&["Int", "Str", "Number", "Atom", "Identity", "Mixed"]),
        )
}

pub fn families() -> Vec<Family> {
    use Domain::*;
    vec![
        binary("Add", "+", Numbers)
            .case(case!(Str(left: Str, right: Str) => build::short_sum(cx, left, right).ok_or(Bail::Slow))),
        binary("Sub", "-", Numbers),
        binary("Mul", "*", Numbers),
        binary("Div", "/", Numbers),
        dividing(binary("FloorDiv", "//", Integers)),
        dividing(binary("Mod", "%", Integers)),
        binary("Pow", "**", Numbers),
        binary("MatMul", "@", Objects),
        binary("Shl", "<<", Integers),
        binary("Shr", ">>", Integers),
        binary("And", "&", Integers),
        binary("Or", "|", Integers),
        binary("Xor", "^", Integers),
        binary("DivMod", "divmod", Objects),
        unary("Neg", "`-operand`."),
        unary("Pos", "`+operand`."),
        unary("Invert", "`~operand`."),
        unary("Abs", "The magnitude."),
        comparison("Lt", "<"),
        comparison("Le", "<="),
        comparison("Eq", "=="),
        comparison("Ne", "!="),
        comparison("Gt", ">"),
        comparison("Ge", ">="),
        op("Is", Truth, "Whether two values are one object.")
            .operands([slot("left"), read("right")])
            .direct(q!(left.is(right)))
            .typed(),
        op("HasClass", Truth, "Whether a value's own class is the given one.")
            .operands([slot("value"), slot("class")])
            .direct(q!(cx.unrooted_class_of(value).is(class))),
        op("Test", Truth, "The truth of a value.")
            .operands([slot("value")])
            .generic(q!(cx.start_truth(value)))
            .case(case!(Bool(value: bool) => Ok(value)).typed())
            .case(case!(Int(value: Small) => Ok(value.get() != 0)).typed())
            .case(case!(List(value: List) => Ok(value.len(cx) > 0)))
            .case(
                case!(Plain => compare::truth(cx, value, cache))
                    .when(q!(compare::find_truth(cx, election, value, cache)))
                    .or_after(&["Plain"])
                    .wide(),
            )
            .cache(q!(compare::TruthCache), 4),
        op("Jump", Jump, "Continues elsewhere.").direct(q!(())),
    ]
}
