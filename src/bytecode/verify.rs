//! The verifier. Lowering and the handlers check nothing that it proves:
//!
//! - every index names a row of its table, and every label in use has one place;
//! - each reachable instruction has one stack depth, finds its operands, and leaves alone the
//!   values that its extents keep;
//! - the two halves of a method reach nothing but their `CallMethod`;
//! - control never runs off the end.

use std::fmt;

use super::{Arguments, Bytecode, CellOrigin, Constant, ExtentKind, FunctionKind, Instruction, Label, Statement};

/// The most locals, cells or stack entries that one function may have.
const MAX_SLOTS: usize = 1 << 22;
/// The most instructions that one function may have, so that its jumps fit 32 bits once lowered.
const MAX_STATEMENTS: usize = 1 << 23;
/// How deep extents may nest.
const MAX_EXTENT_NESTING: usize = 1024;

/// What is wrong with a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// An instruction needs more values than the stack holds.
    StackUnderflow,
    /// Two paths reach an instruction with different stacks.
    StackMismatch,
    /// An instruction removes a value that an extent around it keeps.
    ExtentUnderflow,
    /// A method is used by something other than its `CallMethod`, or that finds none.
    MisusedMethod,
    /// Control can run past the last instruction.
    MissingReturn,
    /// An instruction refers to no function, or to one that captures a cell that is not there.
    InvalidFunction,
    /// A label has no place, or two.
    InvalidLabel,
    /// An index is outside the table that is named here.
    InvalidIndex(&'static str),
    /// A call's argument names are not a tuple of distinct strings, one to an argument.
    InvalidArgumentNames,
    /// A plain function yields.
    YieldInPlainFunction,
    /// The function is over a limit on the thing that is named here.
    TooLarge(&'static str),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StackUnderflow => f.write_str("stack underflow"),
            Self::StackMismatch => f.write_str("paths arrive with different stacks"),
            Self::ExtentUnderflow => f.write_str("removes a value that its extent keeps"),
            Self::MisusedMethod => f.write_str("a method must go from its load to its call untouched"),
            Self::MissingReturn => f.write_str("control runs past the last instruction"),
            Self::InvalidFunction => f.write_str("invalid function"),
            Self::InvalidLabel => f.write_str("a label must have exactly one place"),
            Self::InvalidIndex(table) => write!(f, "no such {table}"),
            Self::InvalidArgumentNames => f.write_str("invalid argument names"),
            Self::YieldInPlainFunction => f.write_str("a plain function cannot yield"),
            Self::TooLarge(what) => write!(f, "too many {what}"),
        }
    }
}

/// Why bytecode was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyError {
    /// The name of the function.
    pub function: String,
    /// The position of the instruction at fault, unless the fault is in a table.
    pub instruction: Option<usize>,
    /// What is wrong.
    pub fault: Fault,
}

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.instruction {
            Some(at) => write!(f, "in {}, instruction {at}: {}", self.function, self.fault),
            None => write!(f, "in {}: {}", self.function, self.fault),
        }
    }
}

impl std::error::Error for VerifyError {}

pub(super) fn verify(function: &Bytecode) -> Result<(), VerifyError> {
    let error = |instruction, fault| VerifyError { function: function.qualified_name.clone(), instruction, fault };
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
        require(constant.nests_within(Constant::MAX_NESTING), Fault::TooLarge("nested constants"))?;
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

/// What the verifier knows of the stack before an instruction.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stack {
    depth: u32,
    /// The position of the load whose method is the topmost one still waiting for its call.
    method: Option<u32>,
}

/// Follows every path through a function.
struct Tracer<'a> {
    function: &'a Bytecode,
    statements: &'a [Statement],
    places: &'a [Option<usize>],
    stacks: Vec<Option<Stack>>,
    unvisited: Vec<usize>,
}

fn trace_stacks(
    function: &Bytecode,
    statements: &[Statement],
    places: &[Option<usize>],
) -> Result<Vec<Option<Stack>>, (usize, Fault)> {
    let mut tracer =
        Tracer { function, statements, places, stacks: vec![None; statements.len()], unvisited: Vec::new() };
    tracer.reach(0, Stack::default()).map_err(|fault| (0, fault))?;
    while let Some(at) = tracer.unvisited.pop() {
        tracer.visit(at).map_err(|fault| (at, fault))?;
    }
    Ok(tracer.stacks)
}

impl Tracer<'_> {
    fn reach(&mut self, at: usize, stack: Stack) -> Result<(), Fault> {
        let known = self.stacks.get_mut(at).ok_or(Fault::MissingReturn)?;
        if known.is_none() {
            self.unvisited.push(at);
        }
        require(*known.get_or_insert(stack) == stack, Fault::StackMismatch)
    }

    fn before(&self, at: usize) -> Stack {
        self.stacks[at].expect("the instruction has been reached")
    }

    /// The depth just above a waiting method, and the method that waits beneath it.
    fn waiting(&self, method: Option<u32>) -> (u64, Option<u32>) {
        let Some(load) = method else { return (0, None) };
        let before = self.before(load as usize);
        let (needs, leaves) = self.statements[load as usize].instruction.stack_effect();
        (u64::from(before.depth) - needs + leaves, before.method)
    }

    fn visit(&mut self, at: usize) -> Result<(), Fault> {
        let Statement { instruction, extent, .. } = self.statements[at];
        let Stack { depth, mut method } = self.before(at);
        if let Instruction::Label(_) = instruction {
            return self.reach(at + 1, Stack { depth, method });
        }
        let (needs, leaves) = instruction.stack_effect();
        let floor = u64::from(depth).checked_sub(needs).ok_or(Fault::StackUnderflow)?;
        require(floor + leaves <= MAX_SLOTS as u64, Fault::TooLarge("stack entries"))?;
        let kept = extent.map_or(0, |extent| self.function.extents[extent.index()].depth);
        require(u64::from(depth) - instruction.disturbs() >= kept.into(), Fault::ExtentUnderflow)?;

        for (handler, depth) in self.function.landings(extent) {
            let mut method = method;
            while self.waiting(method).0 > depth.into() {
                require(self.waiting(method).0 - 2 >= depth.into(), Fault::MisusedMethod)?;
                method = self.waiting(method).1;
            }
            self.reach(place_of(handler, self.places)?, Stack { depth: depth + 1, method })?;
        }
        let (method_top, beneath) = self.waiting(method);
        if let Instruction::CallMethod(_) = instruction {
            require(method_top == floor + 2, Fault::MisusedMethod)?;
            method = beneath;
        } else {
            require(floor >= method_top, Fault::MisusedMethod)?;
        }
        if let Instruction::LoadMethod(_) | Instruction::LoadSuperMethod(_) = instruction {
            method = Some(at as u32);
        }
        if let Some((target, dropped)) = instruction.jump() {
            self.reach(place_of(target, self.places)?, Stack { depth: depth - dropped, method })?;
        }
        if instruction.falls_through() {
            self.reach(at + 1, Stack { depth: (floor + leaves) as u32, method })?;
        }
        Ok(())
    }
}
