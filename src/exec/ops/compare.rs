//! Comparisons and truth.

use crate::exec::prelude::*;

#[inline(always)]
pub fn strings(op: CompareOp, left: Str, right: Str) -> Fast<bool> {
    if op.is_equality() {
        return Ok(
            (left.is(*right) || same_bytes(left.text().as_bytes(), right.text().as_bytes())) == (op == CompareOp::Eq)
        );
    }
    Ok(op.holds(left.text(), right.text()))
}

/// A 48-bit integer is exact as a float.
#[inline(always)]
pub fn numbers(op: CompareOp, left: Raw, right: Raw) -> Fast<bool> {
    match (left.as_i128(), right.as_i128()) {
        (Some(left), Some(right)) => Ok(op.holds(&left, &right)),
        _ => Ok(op.holds(&left.as_real().ok_or(Bail::Slow)?, &right.as_real().ok_or(Bail::Slow)?)),
    }
}

#[inline(always)]
pub fn atoms(cx: &Context, op: CompareOp, left: Raw, right: Raw) -> Fast<bool> {
    let real = |value: Raw| {
        value.as_real().or_else(|| Some(u8::from(value.as_bool().filter(|_| cx.dialect.is_none())?).into()))
    };
    match (Str::exact(left), Str::exact(right), real(left), real(right)) {
        (Some(left), Some(right), ..) => strings(op, left, right),
        (.., Some(left), Some(right)) => Ok(op.holds(&left, &right)),
        _ => Ok(left.is(right) == (op == CompareOp::Eq)),
    }
}

#[inline(always)]
pub fn sets(cx: &Context, op: CompareOp, left: Set, right: Set) -> Fast<bool> {
    #[inline(never)]
    fn covers(cx: &Context, outer: Set, inner: Set) -> Option<bool> {
        outer.plainly_compare(cx, CompareOp::Ge, inner)
    }
    let (outer, inner) = if op == CompareOp::Ge { (left, right) } else { (right, left) };
    if outer.surely_lacks(cx, inner) { Ok(false) } else { covers(cx, outer, inner).ok_or(Bail::Slow) }
}

/// A shape whose objects are all true.
pub struct TruthCache(ShapeId);

pub fn find_truth(cx: &Context, election: &Election, value: Raw, cache: &mut TruthCache) -> bool {
    let is_primitive = cx.primitive_truth(value).is_some();
    let fixed = if is_primitive { None } else { cx.class_of(value).fixed_truth(cx) };
    if !is_primitive && fixed.is_none() {
        return false;
    }
    election.watch(cx, *cx.class_of(value));
    *cache = TruthCache(if fixed == Some(true) { value.shape() } else { ShapeId::NONE });
    true
}

#[inline(always)]
pub fn truth(cx: &Context, value: Raw, cache: &TruthCache) -> Fast<bool> {
    match value.header().map(|header| header.shape.get()) {
        Some(shape) if shape == cache.0 => Ok(true),
        Some(shape) if value.kind() == Kind::Instance => {
            cx.classes.core(shape).body(cx).fixed_truth.get().ok_or(Bail::Miss)
        }
        _ => cx.primitive_truth(value).ok_or(Bail::Miss),
    }
}

/// Equality of two objects whose classes leave it to identity.
#[inline(always)]
pub fn identities(cx: &Context, op: CompareOp, left: Raw, right: Raw) -> Fast<bool> {
    let is_known = |value| cx.unrooted_class_of(value).body(cx).equals_itself_only.get();
    super::guard(is_known(left) && is_known(right)).map(|()| left.is(right) == (op == CompareOp::Eq))
}

/// Equality of any value with an atom, at a site that sees both atoms and objects.
#[inline(always)]
pub fn mixed(cx: &Context, op: CompareOp, left: Raw, right: Raw) -> Fast<bool> {
    if Atom::check(left).is_some() {
        return atoms(cx, op, left, right);
    }
    super::guard(cx.unrooted_class_of(left).body(cx).equals_no_atom.get()).map(|()| op == CompareOp::Ne)
}
