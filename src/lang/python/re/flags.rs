//! `re.RegexFlag`: integers that combine and print as an `enum.IntFlag` does, without the cost of importing `enum`.

use heddle::bytecode::BinaryOp;
use heddle::regex::parse::flag;
use heddle::*;

use crate::lang::python::objects::mapping_proxy;

const DEBUG: u32 = 128;
/// Every bit up to the highest flag.
const ALL_BITS: i64 = 2 * flag::ASCII as i64 - 1;

/// Each flag's name, letter and bit, in the order that a combination lists them.
pub(super) const FLAGS: [(&str, Option<&str>, u32); 8] = [
    ("ASCII", Some("A"), flag::ASCII),
    ("IGNORECASE", Some("I"), flag::IGNORE_CASE),
    ("LOCALE", Some("L"), flag::LOCALE),
    ("UNICODE", Some("U"), flag::UNICODE),
    ("MULTILINE", Some("M"), flag::MULTILINE),
    ("DOTALL", Some("S"), flag::DOT_ALL),
    ("VERBOSE", Some("X"), flag::VERBOSE),
    ("DEBUG", None, DEBUG),
];

pub(super) static REGEX_FLAG: ClassDef = ClassDef::new("RegexFlag")
    .module("re")
    .extends(&classes::INT)
    .members(&[FlagMembers::ALL, FlagOperators::ALL])
    .sealed();

/// The one instance for each combination of known bits, so that they compare with `is`.
static INSTANCES: Key = Key::new();

fn flag_with<'v>(cx: &mut Context<'v>, bits: i64) -> Result<Value<'v>> {
    let bits = if (!ALL_BITS..0).contains(&bits) { bits & ALL_BITS } else { bits };
    let (number, instances) = (*cx.int(bits), cx.stored(&INSTANCES).and_then(Dict::exact));
    let fresh = Instance::wrapping(cx, cx.class(&REGEX_FLAG), number)?;
    instances.filter(|_| bits & ALL_BITS == bits).map_or(Ok(fresh), |known| known.get_or_insert(cx, number, fresh))
}

/// Puts the named flags in the module and in the class.
pub(super) fn define<'v>(cx: &mut Context<'v>, globals: Dict<'v>) -> Result<()> {
    if cx.stored(&INSTANCES).is_none() {
        cx.store(&INSTANCES, *Dict::new(cx));
    }
    let (class, members) = (cx.class(&REGEX_FLAG), Dict::new(cx));
    for (name, letter, bit) in [("NOFLAG", None, 0)].into_iter().chain(FLAGS) {
        let flag = flag_with(cx, bit.into())?;
        for name in [name].into_iter().chain(letter) {
            class.set_member(cx, cx.name(name), flag);
            members.set_str(cx, name, flag);
        }
    }
    let view = mapping_proxy(cx, *members);
    class.set_member(cx, cx.name("__members__"), view);
    globals.merge(cx, members)
}

/// The names of the flags among some bits, each with a prefix, and then any other bits.
pub(super) fn spell(bits: i64, flags: &[(&str, Option<&str>, u32)], prefix: &str) -> String {
    let present = flags.iter().filter(|flag| bits & i64::from(flag.2) != 0);
    let others = present.clone().fold(bits, |bits, flag| bits & !i64::from(flag.2));
    let names = present.map(|flag| format!("{prefix}{}", flag.0));
    names.chain((others != 0).then(|| format!("{others:#x}"))).collect::<Vec<_>>().join("|")
}

fn name_of(bits: i64, prefix: &str) -> Option<String> {
    let has_name = FLAGS.iter().any(|flag| bits & i64::from(flag.2) != 0);
    if bits == 0 { Some(format!("{prefix}NOFLAG")) } else { has_name.then(|| spell(bits, &FLAGS, prefix)) }
}

fn single_flags(bits: i64) -> impl Iterator<Item = i64> {
    FLAGS.into_iter().map(|flag| flag.2.into()).filter(move |bit| bits & bit != 0)
}

#[natives]
impl FlagMembers {
    /// Gives the flags with this value.
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, #[named] value: i64) -> Result<Value<'v>> {
        cls.check_layout(cx, &REGEX_FLAG)?;
        flag_with(cx, value)
    }

    /// The flags as an expression.
    fn __repr__(this: i64) -> String {
        name_of(this, "re.").unwrap_or_else(|| format!("re.RegexFlag({this})"))
    }

    /// The names of the flags.
    #[getter]
    fn name(this: i64) -> Option<String> {
        name_of(this, "")
    }

    /// The plain integer.
    #[getter]
    fn value(this: i64) -> i64 {
        this
    }

    /// All the other flags.
    fn __invert__<'v>(cx: &mut Context<'v>, this: i64) -> Result<Value<'v>> {
        flag_with(cx, !this & ALL_BITS)
    }

    /// Whether all of some other flags are among these.
    fn __contains__(this: i64, other: i64) -> bool {
        this & other == other
    }

    /// The number of flags.
    fn __len__(this: i64) -> u32 {
        this.count_ones()
    }

    /// Iterates over the single flags.
    fn __iter__<'v>(cx: &mut Context<'v>, this: i64) -> Result<Value<'v>> {
        let flags = single_flags(this).map(|bit| flag_with(cx, bit)).collect::<Result<_>>()?;
        cx.iter(*List::from_vec(cx, flags))
    }

    /// Describes how to rebuild the flags.
    fn __reduce__<'v>(cx: &Context<'v>, this: i64) -> (Class<'v>, (i64,)) {
        (cx.class(&REGEX_FLAG), (this,))
    }
}

fn combine<'v>(cx: &mut Context<'v>, op: BinaryOp, flags: Int, other: Value) -> Result<Value<'v>> {
    let Some(other) = Int::of(other) else { return Ok(Value::NOT_IMPLEMENTED) };
    let combined = cx.binary(op, *flags, *other)?;
    let bits = cx.index_i64(combined)?;
    flag_with(cx, bits)
}

macro_rules! operators {
    ($($op:ident: $($name:ident)*;)*) => {
        #[natives]
        impl FlagOperators {$($(
            /// Combines flags, bit by bit.
            fn $name<'v>(cx: &mut Context<'v>, this: Int<'v>, other: Value<'v>) -> Result<Value<'v>> {
                combine(cx, BinaryOp::$op, this, other)
            }
        )*)*}
    };
}

operators! {
    Or: __or__ __ror__;
    And: __and__ __rand__;
    Xor: __xor__ __rxor__;
}
