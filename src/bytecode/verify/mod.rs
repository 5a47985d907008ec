//! The verifier. Lowering and the handlers check nothing that it proves:
//!
//! - every index names a row of its table, and every label in use has one place;
//! - each reachable instruction has one stack depth, finds its operands, and leaves alone the
//!   values that its extents keep;
//! - the two halves of a method reach nothing but their `CallMethod`, and no extent's tag, mark
//!   or exception is one of them;
//! - control never runs off the end.
//!
//! It proves nothing about the types of values, which each handler checks, nor that marks and
//! prompts are entered and left in pairs, on which only the program's own meaning rests.

mod error;
mod stack;

pub use self::error::{Fault, VerifyError};
use self::stack::trace_stacks;
use super::{Arguments, Bytecode, CellOrigin, Constant, ExtentKind, FunctionKind, Instruction, Label, Statement};

/// The most locals, cells or stack entries that one function may have.
const MAX_SLOTS: usize = 1 << 22;
/// The most instructions that one function may have, so that its jumps fit 32 bits once lowered.
const MAX_STATEMENTS: usize = 1 << 23;
/// How deep extents may nest.
const MAX_EXTENT_NESTING: usize = 1024;

pub(super) fn verify(function: &Bytecode) -> Result<(), VerifyError> {
    let error = |instruction: Option<usize>, fault| {
        let statement = instruction.and_then(|at| function.statements.get(at));
        let mnemonic = statement.map(|statement| statement.instruction.mnemonic());
        VerifyError { function: function.qualified_name.clone(), instruction, mnemonic, fault }
    };
    let places = label_positions(&function.statements, function.labels);
    check_tables(function, &places).map_err(|fault| error(None, fault))?;
    for (at, statement) in function.statements.iter().enumerate() {
        check_operands(function, &places, at, statement).map_err(|fault| error(Some(at), fault))?;
    }
    match trace_stacks(function, &function.statements, &places) {
        Ok(_) => Ok(()),
        Err((at, fault)) => Err(error(Some(at), fault)),
    }
}

/// The position of each label's first place.
pub(crate) fn label_positions(statements: &[Statement], labels: u32) -> Vec<Option<usize>> {
    let mut places = vec![None; labels as usize];
    for (at, statement) in statements.iter().enumerate() {
        if let Instruction::Label(label) = statement.instruction
            && let Some(place) = places.get_mut(label.index())
        {
            place.get_or_insert(at);
        }
    }
    places
}

/// The stack depth before each of `statements`, which are the function's own or a sound rewriting
/// of them. Unreachable ones have none.
pub(crate) fn stack_depths(function: &Bytecode, statements: &[Statement], labels: u32) -> Vec<Option<u32>> {
    let stacks = trace_stacks(function, statements, &label_positions(statements, labels));
    stacks.expect("verified code stays sound").into_iter().map(|stack| Some(stack?.depth)).collect()
}

fn require(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}

fn within<T>(index: usize, table: &[T], name: &'static str) -> Result<(), Fault> {
    require(index < table.len(), Fault::InvalidIndex(name))
}

fn place_of(label: Label, places: &[Option<usize>]) -> Result<usize, Fault> {
    places.get(label.index()).copied().flatten().ok_or(Fault::InvalidLabel)
}

fn check_tables(function: &Bytecode, places: &[Option<usize>]) -> Result<(), Fault> {
    let parameters = function.parameters;
    require(function.locals.len().max(function.cells.len()) <= MAX_SLOTS, Fault::TooLarge("variables"))?;
    require(function.statements.len() <= MAX_STATEMENTS, Fault::TooLarge("instructions"))?;
    require(parameters.count() <= function.locals.len(), Fault::InvalidIndex("parameter"))?;
    require(parameters.positional_only <= parameters.positional, Fault::InvalidIndex("parameter"))?;
    for constant in function.constants.iter().chain(&function.doc) {
        constant.check(Constant::MAX_NESTING)?;
    }
    function.shared.iter().try_for_each(|local| within(local.index(), &function.locals, "local"))?;
    for cell in &function.cells {
        if let CellOrigin::Parameter(local) = cell.origin {
            require(local.index() < parameters.count(), Fault::InvalidIndex("parameter"))?;
        }
    }
    for nested in &function.functions {
        require(nested.captures().all(|cell| cell.index() < function.cells.len()), Fault::InvalidFunction)?;
    }
    let mut nestings: Vec<usize> = Vec::new();
    for extent in &function.extents {
        let mut nesting = 1;
        if let Some(parent) = extent.parent {
            within(parent.index(), &nestings, "extent")?;
            require(function.extents[parent.index()].depth <= extent.depth, Fault::ExtentUnderflow)?;
            nesting += nestings[parent.index()];
        }
        require(nesting <= MAX_EXTENT_NESTING, Fault::TooLarge("nested extents"))?;
        nestings.push(nesting);
        extent.kind.label().map(|label| place_of(label, places)).transpose()?;
        require(extent.depth > 0 || matches!(extent.kind, ExtentKind::Catch(_)), Fault::StackUnderflow)?;
    }
    Ok(())
}

fn check_operands(
    function: &Bytecode,
    places: &[Option<usize>],
    at: usize,
    statement: &Statement,
) -> Result<(), Fault> {
    use Instruction::*;
    if let Some(extent) = statement.extent {
        within(extent.index(), &function.extents, "extent")?;
    }
    if let Some((target, _)) = statement.instruction.jump() {
        place_of(target, places)?;
    }
    match statement.instruction {
        Label(label) => require(place_of(label, places)? == at, Fault::InvalidLabel),
        Constant(id) => within(id.index(), &function.constants, "constant"),
        LoadLocal(local) | StoreLocal(local) | DeleteLocal(local) | ClearLocal(local) => {
            within(local.index(), &function.locals, "local")
        }
        LoadCell(cell) | StoreCell(cell) | DeleteCell(cell) | PushCell(cell) => {
            within(cell.index(), &function.cells, "cell")
        }
        FreshCell(cell) => {
            let origin = function.cells.get(cell.index()).map(|cell| cell.origin);
            require(
                matches!(origin, Some(CellOrigin::Empty | CellOrigin::Parameter(_))),
                Fault::InvalidIndex("cell of its own"),
            )
        }
        LoadGlobal(name)
        | StoreGlobal(name)
        | DeleteGlobal(name)
        | GetAttr(name)
        | SetAttr(name, _)
        | DeleteAttr(name)
        | LoadMethod(name)
        | LoadSuperMethod(name) => within(name.index(), &function.names, "name"),
        MakeFunction(id) | MakeFunctionWithDefaults(id) => {
            require(id.index() < function.functions.len(), Fault::InvalidFunction)
        }
        Call(arguments) | CallMethod(arguments) => check_argument_names(function, arguments),
        Yield => require(function.kind != FunctionKind::Plain, Fault::YieldInPlainFunction),
        _ => Ok(()),
    }
}

fn check_argument_names(function: &Bytecode, arguments: Arguments) -> Result<(), Fault> {
    let Some(id) = arguments.names else { return Ok(()) };
    let Some(Constant::Tuple(names)) = function.constants.get(id.index()) else {
        return Err(Fault::InvalidArgumentNames);
    };
    let mut seen = foldhash::HashSet::default();
    let distinct = names.iter().all(|name| matches!(name, Constant::Str(_)) && seen.insert(name));
    require(distinct && (1..=arguments.count as usize).contains(&names.len()), Fault::InvalidArgumentNames)
}
