//! Operators and subscripts whose special method is a guest function.
//!
//! The method runs as a routine that concludes its caller's site, so it needs no hidden frame. What
//! a site has learnt is in the shared table, which keeps the common, numeric sites small.

use super::call;
use super::guard;
use crate::bytecode::FunctionKind;
use crate::exec::conclude::{self, Onward};
use crate::exec::prelude::*;
use crate::isa::{Encoding, Opcode};
use crate::lower::{Purpose, Slot};

/// How to call the method for one site and the shapes of its first two operands.
#[derive(Clone, Copy)]
pub struct Dispatch {
    pub site: Site,
    pub shapes: [ShapeId; 2],
    function: Raw,
    entry: Site,
    /// To the end of the parameters, above the live slots.
    reach: Reach,
}

impl Dispatch {
    pub const NONE: Self = Self {
        site: Site::NOWHERE,
        shapes: [ShapeId::NONE; 2],
        function: Value::NONE,
        entry: Site::NOWHERE,
        reach: Reach::new(0),
    };
}

fn learn(cx: &mut Context<'static>, election: &Election, special: Special, operands: &[Raw]) -> Option<()> {
    let function = Function::exact(cx.lookup_special(operands[0], special)?)?;
    let code = function.code(cx);
    call::direct_entry(cx, *function, operands.len()).ok().filter(|_| code.bytecode().kind == FunctionKind::Plain)?;
    // Only a call's own routine can become a continuation's.
    if code.fixed().routines.get(Purpose::Answer).is_none() && code.bytecode().has_prompts() {
        return None;
    }
    let entry = code.routine(cx, Purpose::Answer).ok()?.site(0);
    let at = election.at.entered();
    let routine = at.locate(cx).1;
    let reach =
        Reach::new(routine.layout.offset(Slot::Temporary(routine.row(at.site).depth))).plus_slots(operands.len());
    let shapes = [operands[0].shape(), operands[1].shape()];
    cx.engine.shared.learn_dispatch(Dispatch { site: election.at.site, shapes, function: *function, entry, reach });
    Some(())
}

/// For a subscript.
pub fn find(cx: &mut Context<'static>, election: &Election, special: Special, operands: &[Raw]) -> bool {
    learn(cx, election, special, operands).is_some()
}

/// For an operator, if the left operand's method is the first to be asked.
pub fn find_operator(cx: &mut Context<'static>, election: &Election, left: Raw, right: Raw) -> bool {
    let (left_class, right_class) = (cx.class_of(left), cx.class_of(right));
    let special = match operator(election.at.site) {
        Some(Operator::InPlace(op)) if cx.lookup_special(left, Special::in_place(op)).is_some() => return false,
        Some(Operator::Binary(op) | Operator::InPlace(op)) => Special::binary(op),
        Some(Operator::Compare(op)) => Special::compare(op),
        None => return false,
    };
    (left_class.is(*right_class) || !right_class.is_subclass(cx, left_class))
        && find(cx, election, special, &[left, right])
}

fn operator(site: Site) -> Option<Operator> {
    let is_own = |&opcode: &Opcode| opcode == site.form().opcode;
    let Some(index) = Opcode::BINARY.iter().position(is_own) else {
        return Opcode::COMPARE.iter().position(is_own).map(|index| Operator::Compare(CompareOp::ALL[index]));
    };
    Some(if site.flag() { Operator::InPlace(BinaryOp::ALL[index]) } else { Operator::Binary(BinaryOp::ALL[index]) })
}

#[inline(always)]
pub fn enter(
    cx: &Context,
    site: Site,
    at: Position,
    receiver: Shaped,
    operand: Raw,
    third: Option<Raw>,
) -> Fast<Transfer> {
    let found = cx.engine.shared.dispatch(site, receiver.shape)?;
    guard(found.site == site && found.shapes[0] == receiver.shape && found.shapes[1] == operand.shape())?;
    let vacancy = at.vacancy(found.reach).ok_or(Bail::Slow)?;
    let parameters = vacancy.parameters(2 + usize::from(third.is_some()));
    parameters.set(0, receiver.value);
    parameters.set(1, operand);
    if let Some(third) = third {
        parameters.set(2, third);
    }
    Ok(call::enter(vacancy, found.function, found.entry))
}

#[inline(always)]
pub fn answer(cx: &mut Context<'static>, at: Position, value: Raw) -> Transfer {
    let caller = at.frame.header().caller;
    let site = caller.site.ending_here();
    let onward =
        if value.is(Value::NOT_IMPLEMENTED) { None } else { conclude::apply(caller, site.form().conclusion, value) };
    match onward {
        Some(Onward { to, polls: true }) => Transfer::Poll(to),
        Some(Onward { to, .. }) => Transfer::Resume(to),
        None => Transfer::Resume(answer_slowly(cx, caller, value)),
    }
}

#[inline(never)]
fn answer_slowly(cx: &mut Context<'static>, caller: Position, value: Raw) -> Position {
    let site = caller.site.ending_here();
    let Some(operator) = operator(site).filter(|_| value.is(Value::NOT_IMPLEMENTED)) else {
        return conclude::conclude(cx, caller, site.form().conclusion, Ok(Step::done(value)));
    };
    let [left, right] = [0, 1].map(|index| match site.form().operands[index] {
        // SAFETY: the form says so.
        (Encoding::Constant, offset) => unsafe { site.read(offset) },
        (_, offset) => caller.frame.slots(site.word_at(offset)).get(0),
    });
    conclude::run_generic(cx, caller, site.form().conclusion, |cx| cx.ask_right_operand(operator, left, right))
}
