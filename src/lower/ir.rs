//! What the passes hand on: blocks of operations on slots.

use crate::bytecode::{Bytecode, CellOrigin, ConstantId, ExtentId, FunctionId, FunctionKind, NameId, Span};
use crate::isa::Opcode;

/// The size of a frame's header, which the frame pointer addresses.
pub(crate) const HEADER_BYTES: i32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    /// A local, the saved result, or one of the function's own cells.
    Variable(u32),
    /// A position on the stack.
    Temporary(u32),
}

/// A value that is known before the code runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Literal {
    Constant(ConstantId),
    Name(NameId),
    /// A nested function's code.
    Code(FunctionId),
    /// Where the cells that it captures are: see [`FrameLayout::captures`].
    Captures(FunctionId),
    /// Where the shared variables are: see [`FrameLayout::shared`].
    Shared,
    Bool(bool),
    None,
    Unbound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operand {
    Read(Slot),
    Literal(Literal),
    Absent,
    /// A slot that the operation writes once it has read its operands.
    Write(Slot),
    /// This many temporaries from the first, which the operation reads or writes in place.
    Run(u32, u32),
    /// This many variables from the first, which the operation writes once it has read its operands.
    Variables(u32, u32),
    Number(u32),
    /// The temporaries below this many are live under a new frame, and the top ones, this many, are its arguments.
    Reach(u32, u32),
    Flag(bool),
}

#[derive(Clone, Debug)]
pub(super) struct Op {
    pub opcode: Opcode,
    /// In the table's order.
    pub operands: Vec<Operand>,
    pub result: Option<Slot>,
    /// Whether a truth is stored as its opposite.
    pub is_negated: bool,
    /// The stack depths before and after it. Higher temporaries are dead.
    pub depths: (u32, u32),
    pub span: Span,
    pub extent: Option<ExtentId>,
    pub pause: Option<Pause>,
}

/// What is known of a resumable frame that waits in an operation, where it can be captured.
///
/// A slot that has not been written holds a stale value, which a continuation must not keep alive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pause {
    /// How many temporaries outlast the operation.
    pub live: u32,
    /// A bit for each of the first variables that holds nothing of use.
    pub idle_variables: u64,
    /// The same for the first temporaries.
    pub idle_temporaries: u64,
}

/// The position of a block in [`Graph::blocks`]. A label's block has the label's number.
pub(super) type BlockId = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Exit {
    /// The last operation never falls through.
    #[default]
    Leave,
    Goto(BlockId),
    /// The last operation chooses: the first block for true or for an item, and otherwise the second.
    Branch(BlockId, BlockId),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub ops: Vec<Op>,
    pub exit: Exit,
    /// A `Jump` that stands where the block ends, for `finalize` to use if it needs one.
    pub jump: Option<Op>,
}

pub(crate) struct Graph {
    pub(super) blocks: Vec<Block>,
    /// The reachable blocks as they are to be laid out, from the entry.
    pub(super) order: Vec<BlockId>,
    pub frame: FrameLayout,
}

/// Where a function's slots lie.
///
/// A plain function's parameters are the caller's topmost temporaries, just below the header. A
/// generator's frame is copied whole, so all of it lies above the header, after the generator itself.
#[derive(Clone, Debug)]
pub(crate) struct FrameLayout {
    pub parameters: u32,
    pub is_generator: bool,
    pub variables: u32,
    pub temporaries: u32,
    /// The variable that `Save` writes.
    pub saved: u32,
    /// The variable for the list that holds the shared ones, once the frame has been captured.
    pub home: u32,
    /// For each cell, its variable, or else its position among those that are captured.
    pub cells: Vec<Result<u32, u32>>,
}

impl FrameLayout {
    pub(super) fn new(function: &Bytecode, saves: bool) -> Self {
        let saved = function.locals.len() as u32;
        let home = saved + u32::from(saves);
        let (mut variables, mut captured) = (home + u32::from(!function.shared.is_empty()), 0);
        let count = |counter: &mut u32| std::mem::replace(counter, *counter + 1);
        let place = |origin| {
            if let CellOrigin::Captured(_) = origin { Err(count(&mut captured)) } else { Ok(count(&mut variables)) }
        };
        let cells = function.cells.iter().map(|cell| cell.origin).map(place).collect();
        let (parameters, is_generator) = (function.parameters.count() as u32, function.kind != FunctionKind::Plain);
        Self { parameters, is_generator, variables, temporaries: 0, saved, home, cells }
    }

    /// A slot's offset in bytes from the frame pointer.
    pub fn offset(&self, slot: Slot) -> i32 {
        let index = match slot {
            Slot::Variable(index) => index,
            Slot::Temporary(depth) => self.variables + depth,
        };
        let (index, parameters) = (index as i32, self.parameters as i32);
        match self.is_generator {
            true => HEADER_BYTES + 8 + index * 8,
            false if index < parameters => (index - parameters) * 8,
            false => HEADER_BYTES + (index - parameters) * 8,
        }
    }

    /// The bytes from the frame pointer to the frame's end.
    pub fn bytes(&self) -> usize {
        self.offset(Slot::Temporary(self.temporaries)) as usize
    }

    /// Four bytes for each cell that a nested function captures: its slot's offset, or the
    /// complement of its position among this function's captured cells.
    pub fn captures(&self, nested: &Bytecode) -> Vec<u8> {
        let place = |cell: crate::bytecode::Cell| match self.cells[cell.index()] {
            Ok(variable) => self.offset(Slot::Variable(variable)),
            Err(position) => !(position as i32),
        };
        nested.captures().flat_map(|cell| place(cell).to_ne_bytes()).collect()
    }

    /// Four bytes for each shared variable: its slot's offset.
    pub fn shared(&self, function: &Bytecode) -> Vec<u8> {
        function.shared.iter().flat_map(|local| self.offset(Slot::Variable(local.0)).to_ne_bytes()).collect()
    }

    /// What listings call a slot.
    pub fn describe(&self, function: &Bytecode, slot: Slot) -> String {
        match slot {
            Slot::Temporary(depth) => format!("%{depth}"),
            Slot::Variable(index) => match self.cells.iter().position(|&cell| cell == Ok(index)) {
                Some(cell) => format!("&{}", function.cells[cell].name),
                None if index == self.home => ".home".to_owned(),
                None => function.locals.get(index as usize).map_or(".saved", String::as_str).to_owned(),
            },
        }
    }

    /// The reverse of [`FrameLayout::offset`].
    pub fn slot_at(&self, offset: i32) -> Slot {
        let first_above = if self.is_generator { 0 } else { self.parameters };
        let index = match offset {
            ..0 => (self.parameters as i32 + offset / 8) as u32,
            _ => first_above + (offset - HEADER_BYTES) as u32 / 8 - u32::from(self.is_generator),
        };
        index.checked_sub(self.variables).map_or(Slot::Variable(index), Slot::Temporary)
    }
}

impl Literal {
    /// What listings call it.
    pub fn describe(self, function: &Bytecode) -> String {
        match self {
            Self::Constant(id) => function.constants[id.index()].to_string(),
            Self::Name(id) => format!(".{}", function.names[id.index()]),
            Self::Code(id) => format!("<{}>", function.functions[id.index()].qualified_name),
            Self::Captures(id) => {
                let names = function.functions[id.index()].captures().map(|cell| &*function.cells[cell.index()].name);
                format!("[{}]", names.collect::<Vec<_>>().join(" "))
            }
            Self::Shared => {
                let names = function.shared.iter().map(|local| &*function.locals[local.index()]);
                format!("[{}]", names.collect::<Vec<_>>().join(" "))
            }
            Self::Bool(truth) => truth.to_string(),
            Self::None => "none".to_owned(),
            Self::Unbound => "unbound".to_owned(),
        }
    }
}

impl Exit {
    pub fn targets(&mut self) -> impl Iterator<Item = &mut BlockId> {
        let (first, second) = match self {
            Self::Leave => (None, None),
            Self::Goto(target) => (Some(target), None),
            Self::Branch(yes, no) => (Some(yes), Some(no)),
        };
        first.into_iter().chain(second)
    }
}
