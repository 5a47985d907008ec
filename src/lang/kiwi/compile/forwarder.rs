//! The function that stands in a struct for a decorated method.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{self, Builder, Bytecode, CellOrigin, Constant, ExtentKind, Parameters, Verified};

use super::{Flavor, THIS, Traits};
use crate::lang::kiwi::syntax::tree::Function;

/// Code that calls the value in its one cell, with the instance as the innermost mark. That is how
/// the decorators' lambdas, which are no methods, find `@`.
pub(in crate::lang::kiwi) fn forwarder(method: &Bytecode) -> Verified {
    let mut code = Builder::new(&method.name, method.source.clone());
    code.describe(
        &method.qualified_name,
        method.span,
        Some(Traits::encode(Flavor::Forwarder, "", "", &Function::default())),
    );
    code.set_span(method.span);
    code.set_parameters(Parameters { rest: true, named_rest: true, ..Parameters::positional(1) });
    let [instance, positional, named, result] = [THIS, "positional", "named", "result"].map(|name| code.local(name));
    let decorated = code.cell("decorated", CellOrigin::Captured(bytecode::Cell(0)));
    code.emit(LoadLocal(instance));
    code.emit(EnterMark);
    let outside = code.enter(ExtentKind::Mark, 1);
    for instruction in [LoadCell(decorated), LoadLocal(positional), LoadLocal(named), CallSpread, StoreLocal(result)] {
        code.emit(instruction);
    }
    code.set_extent(outside);
    code.emit(LeaveMark);
    if method.name == "new" {
        code.push_constant(Constant::None)
    } else {
        code.emit(LoadLocal(result))
    }
    code.emit(Return);
    code.finish().expect("these instructions are sound")
}
