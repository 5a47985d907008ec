//! The stack bytecode on its own, under a language that supplies nothing. It needs no feature.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{
    self, Arguments, BinaryOp, Builder, CompareOp, ExtentKind, Fault, FunctionId, Instruction, Order, Parameters,
    Source, UnaryOp,
};
use heddle::{Code, Context, Dict, Function, Language, Tier, Value, Vm};

fn builder() -> Builder {
    Builder::new("test", Source::new("<test>", ""))
}

fn emit(code: &mut Builder, instructions: &[Instruction]) {
    instructions.iter().for_each(|&instruction| code.emit(instruction));
}

fn show(cx: &Context, value: Value) -> String {
    let items =
        heddle::Tuple::exact(value).map(|tuple| tuple.items()).or_else(|| Some(heddle::List::exact(value)?.items(cx)));
    items.map_or_else(
        || format!("{value:?}"),
        |items| items.iter().map(|&item| show(cx, item)).collect::<Vec<_>>().join(" "),
    )
}

/// Runs a program three times at each tier, so that its sites elect. Gives its value, or its error's class.
fn run(code: Builder) -> String {
    let bytecode = code.finish().unwrap();
    let mut outcomes = Vec::new();
    for tier in [Tier::Generic, Tier::Elected, Tier::Typed] {
        let runs = Vm::new(&Language::BARE).enter(|cx| {
            cx.set_tier(tier);
            cx.stress_collector();
            let function =
                Function::new(cx, Code::new(cx, bytecode.clone(), Dict::new(cx), Dict::new(cx)), &[]).unwrap();
            [(); 3].map(|()| match cx.call(*function, &[]) {
                Ok(value) => show(cx, value),
                Err(thrown) => cx.catch_any(thrown).map(|error| cx.type_name(*error).to_string()).unwrap(),
            })
        });
        outcomes.extend(runs.unwrap());
    }
    outcomes.dedup();
    assert_eq!(outcomes.len(), 1, "the tiers disagree: {outcomes:?}");
    outcomes.remove(0)
}

/// The stack that is left by some instructions on some integers.
fn stack_after(operands: &[i32], instructions: &[Instruction]) -> String {
    let mut code = builder();
    operands.iter().for_each(|&operand| code.push_constant(bytecode::Constant::int(operand)));
    emit(&mut code, instructions);
    let depth = code.depth();
    emit(&mut code, &[BuildTuple(depth), Return]);
    run(code)
}

#[test]
fn stack_shuffles() {
    assert_eq!(stack_after(&[1, 2], &[Pop]), "1");
    assert_eq!(stack_after(&[1, 2], &[Dup]), "1 2 2");
    assert_eq!(stack_after(&[1, 2], &[Swap]), "2 1");
    assert_eq!(stack_after(&[1, 2, 3], &[Rotate(3)]), "3 1 2");
    assert_eq!(stack_after(&[1, 2, 3], &[Pick(2)]), "1 2 3 1");
}

#[test]
fn operators() {
    assert_eq!(stack_after(&[7, 2], &[Binary(BinaryOp::Add)]), "9");
    assert_eq!(stack_after(&[7, 2], &[Binary(BinaryOp::Sub)]), "5");
    assert_eq!(stack_after(&[7, 2], &[Binary(BinaryOp::Mul), Unary(UnaryOp::Neg)]), "-14");
    assert_eq!(stack_after(&[7, 0], &[Binary(BinaryOp::Mod)]), "ZeroDivisionError");
    assert_eq!(stack_after(&[0], &[Not]), "true");
    let comparisons = CompareOp::ALL.map(|op| stack_after(&[1, 2], &[Compare(op)]));
    assert_eq!(comparisons, ["true", "true", "false", "true", "false", "false"]);
    assert_eq!([true, false].map(|truth| stack_after(&[1, 1], &[Is(truth)])), ["true", "false"]);
    assert_eq!([true, false].map(|truth| stack_after(&[3, 1, 2], &[BuildList(2), Contains(truth)])), ["false", "true"]);
}

#[test]
fn containers() {
    assert_eq!(stack_after(&[1, 5, 6], &[BuildList(2), Swap, GetItem]), "6");
    assert_eq!(stack_after(&[1, 3, 1, 5, 6, 7], &[BuildTuple(3), Rotate(4), Slice]), "6 7");
    assert_eq!(
        stack_after(&[4, 9], &[BuildDict(0), Pick(1), Pick(1), Pick(4), SetItem(Order::ValueFirst), Pick(2), GetItem]),
        "4 9 9"
    );
    assert_eq!(stack_after(&[4, 4, 9], &[BuildDict(1), Dup, Pick(2), DeleteItem, Contains(true)]), "false");
}

#[test]
fn names_are_bound_read_and_deleted() {
    let mut code = builder();
    let (global, local) = (code.name("g"), code.local("x"));
    code.push_constant(bytecode::Constant::int(3));
    emit(
        &mut code,
        &[StoreGlobal(global), LoadGlobal(global), StoreLocal(local), DeleteGlobal(global), LoadLocal(local), Save],
    );
    emit(&mut code, &[DeleteLocal(local), ReturnSaved]);
    assert_eq!(run(code), "3");

    let mut code = builder();
    let (local, attribute) = (code.local("x"), code.name("field"));
    emit(&mut code, &[LoadLocal(local), GetAttr(attribute), Return]);
    assert_eq!(run(code), "UnboundLocalError");
}

#[test]
fn a_loop_calls_a_function_and_catches_its_error() {
    let mut invert = builder();
    let divisor = invert.local("divisor");
    invert.set_parameters(Parameters::positional(1));
    invert.push_constant(bytecode::Constant::int(60));
    emit(&mut invert, &[LoadLocal(divisor), Binary(BinaryOp::FloorDiv), Return]);

    let mut code = builder();
    let (invert, item) = (code.function(invert.finish().unwrap()), code.local("item"));
    let [next, failed, skipped, end] = [(); 4].map(|()| code.label());
    code.emit(BuildList(0));
    code.push_constant(bytecode::Constant::Tuple([2, 0, 99, 3].map(bytecode::Constant::int).into()));
    emit(&mut code, &[Iter, Label(next), ForNext(end), StoreLocal(item)]);
    let outside = code.enter(ExtentKind::Catch(failed), 2);
    emit(&mut code, &[MakeFunction(invert), LoadLocal(item), Call(Arguments::positional(1))]);
    code.set_extent(outside);
    emit(
        &mut code,
        &[
            BranchKeep(false, skipped),
            Collect(1),
            Jump(next),
            Label(failed),
            Label(skipped),
            Pop,
            Jump(next),
            Label(end),
            Return,
        ],
    );
    assert_eq!(run(code), "30 20");
}

#[test]
fn malformed_code_is_refused() {
    let fault = |instructions: &[Instruction]| {
        let mut code = builder();
        emit(&mut code, instructions);
        code.finish().map(drop).map_err(|error| (error.instruction, error.fault))
    };
    assert_eq!(fault(&[BuildList(0), Binary(BinaryOp::Add), Return]), Err((Some(1), Fault::StackUnderflow)));
    assert_eq!(fault(&[MakeFunction(FunctionId(0)), Return]), Err((Some(0), Fault::InvalidFunction)));
    assert_eq!(fault(&[BuildList(0)]), Err((Some(0), Fault::MissingReturn)));
    assert_eq!(fault(&[BuildList(0), Yield, Return]), Err((Some(1), Fault::YieldInPlainFunction)));
}
