//! The stack instructions and their stack effects.

use super::{BinaryOp, CompareOp, UnaryOp};

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $name {
            /// The position in the table that this indexes.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

indices! {
    /// A variable that only its own call can see. Parameters come first.
    Local;
    /// A variable that closures share.
    Cell;
    /// An entry of the constant table.
    ConstantId;
    /// An entry of the name table: a global or an attribute.
    NameId;
    /// A nested function.
    FunctionId;
    /// A jump target.
    Label;
    /// A row of the extent table.
    ExtentId;
}

/// Where the value of a store lies among its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The value was pushed before the object.
    ValueFirst,
    /// The value is on top.
    ValueLast,
}

/// The arguments of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arguments {
    /// How many values are passed, the named ones included.
    pub count: u32,
    /// A constant tuple of distinct strings that name the last arguments.
    pub names: Option<ConstantId>,
}

impl Arguments {
    /// Arguments that are all positional.
    pub fn positional(count: u32) -> Self {
        Self { count, names: None }
    }
}

/// One stack instruction. Stack effects are written `before → after`, with the top on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Instruction {
    /// Marks a jump target. It does nothing.
    Label(Label),
    /// `→ value`
    Constant(ConstantId),

    /// `→ value`. Raises if the variable is unbound.
    LoadLocal(Local),
    /// `value →`
    StoreLocal(Local),
    /// Unbinds the variable. Raises if it is unbound.
    DeleteLocal(Local),
    /// Unbinds the variable, bound or not.
    ClearLocal(Local),
    /// `→ value`. Raises if the variable is unbound.
    LoadCell(Cell),
    /// `value →`
    StoreCell(Cell),
    /// Unbinds the variable. Raises if it is unbound.
    DeleteCell(Cell),
    /// Gives one of the function's own variables a new, empty cell. Closures keep the old one.
    FreshCell(Cell),
    /// `→ cell`: the cell itself, as a value.
    PushCell(Cell),
    /// `→ value`, from the globals or else the builtins.
    LoadGlobal(NameId),
    /// `value →`
    StoreGlobal(NameId),
    /// Removes a global. Raises if there is none.
    DeleteGlobal(NameId),

    /// `a →`
    Pop,
    /// `a → a a`
    Dup,
    /// Copies the value that lies under this many others: `Pick(1)` is `a b → a b a`.
    Pick(u32),
    /// `a b → b a`
    Swap,
    /// Sinks the top to the bottom of this many values: `Rotate(3)` is `a b c → c a b`.
    Rotate(u32),

    /// Continues at the label.
    Jump(Label),
    /// `value →`. Jumps if the value's truth is the given one.
    Branch(bool, Label),
    /// `value → value`. Jumps if the value's truth is the given one.
    BranchKeep(bool, Label),

    /// `a → result`
    Unary(UnaryOp),
    /// `a → boolean`
    Not,
    /// `left right → result`
    Binary(BinaryOp),
    /// `left right → result`, letting `left` update itself.
    InPlace(BinaryOp),
    /// `left right → result`
    Compare(CompareOp),
    /// `left right → boolean`: whether their being one object is the given truth.
    Is(bool),
    /// `value class → boolean`: whether that is the value's own class.
    HasClass,
    /// `item container → boolean`: whether membership is the given truth.
    Contains(bool),

    /// `object → value`
    GetAttr(NameId),
    /// `value object →` or `object value →`
    SetAttr(NameId, Order),
    /// `object →`
    DeleteAttr(NameId),
    /// `object → method`. A method takes two stack entries, and only `CallMethod` may use them.
    LoadMethod(NameId),
    /// `class object → method`: the method that follows `class` in the object's resolution order.
    LoadSuperMethod(NameId),
    /// `container key → value`
    GetItem,
    /// `value container key →` or `container key value →`
    SetItem(Order),
    /// `container key →`
    DeleteItem,
    /// `container start stop step → part`
    Slice,

    /// `start stop step → slice`
    BuildSlice,
    /// `items… → list`
    BuildList(u32),
    /// `items… → tuple`
    BuildTuple(u32),
    /// `items… → set`
    BuildSet(u32),
    /// `key value … → dict`, for this many pairs.
    BuildDict(u32),
    /// `strings… → string`
    BuildString(u32),
    /// `value → string`, as the language formats it with no specification.
    Format,
    /// `value specification → string`
    FormatWith,
    /// `item →`. Adds it to the list or set that then lies under this many values.
    Collect(u32),
    /// `key value →`. Stores them in the dict that then lies under this many values.
    CollectEntry(u32),
    /// `iterable → last … first`, for exactly this many items.
    Unpack(u32),
    /// `iterable → last … list … first`, with this many items before the list, and this many after.
    UnpackStar(u32, u32),
    /// `subject → count is_linked first … last`, for a pattern of up to this many items.
    ///
    /// It takes apart a plain list or tuple, or a proper [linked list](crate::ListPart), and opens the items that
    /// are boxes. Missing items are none. The count is -1 for a longer one, and for what is known to be no
    /// sequence. It is none for any other object.
    Spread(u32),

    /// `iterable → iterator`
    Iter,
    /// `iterator → iterator item`. At the end, pops the iterator and jumps.
    ForNext(Label),
    /// `iterator value → iterator yielded`. At the end, leaves only the iterator's result and jumps.
    Send(Label),
    /// `value → sent`. Suspends a generator or coroutine.
    Yield,

    /// `→ function`, capturing the cells that the nested function asks for.
    MakeFunction(FunctionId),
    /// `defaults → function`, with a tuple of defaults for the last positional parameters.
    MakeFunctionWithDefaults(FunctionId),
    /// `callee arguments… → result`
    Call(Arguments),
    /// `method arguments… → result`
    CallMethod(Arguments),
    /// `callee positional named → result`, from a list or tuple, and a dict or none.
    CallSpread,
    /// `value →`. Ends the call.
    Return,
    /// `value →`. Ends the call. A call that leads straight to it, in no extent of a plain function, replaces the frame.
    TailReturn,
    /// `value →`. Records the value for `ReturnSaved`.
    Save,
    /// Ends the call with the value last saved, or with none.
    ReturnSaved,

    /// `exception →`. Raises an exception, or a new instance of an exception class.
    Raise,
    /// `exception →`. Lets a caught exception go on, with its context and traceback unchanged.
    Reraise,
    /// `exception classes → exception boolean`, for an exception class or a tuple of them.
    MatchException,

    /// `tag → continuation`. Copies the frames out to the nearest prompt with this tag, or gives none if
    /// they cannot be. Each call of the continuation goes on at the label, with its argument in the tag's place.
    Capture(Label),
    /// `tag value →`. Raises the escape that takes the value to the nearest prompt with this tag.
    Abort,
    /// `tag value → value`. Ends a prompt. In the outermost frame of a continuation, it returns the value.
    LeavePrompt,
    /// `mark → mark`. Puts it on the dynamic chain, as a mark's extent begins.
    EnterMark,
    /// `mark →`. Takes it off the chain, as that extent ends.
    LeaveMark,
}

impl Instruction {
    /// How many values the instruction needs, and how many stand in their place when it falls through.
    pub fn stack_effect(self) -> (u64, u64) {
        use Instruction::*;
        match self {
            Label(_) | DeleteLocal(_) | ClearLocal(_) | DeleteCell(_) | FreshCell(_) | DeleteGlobal(_) | Jump(_)
            | ReturnSaved => (0, 0),
            Constant(_) | LoadLocal(_) | LoadCell(_) | PushCell(_) | LoadGlobal(_) | MakeFunction(_) => (0, 1),
            StoreLocal(_) | StoreCell(_) | StoreGlobal(_) | Pop | Branch(..) | DeleteAttr(_) | Return | Save
            | Raise | Reraise | TailReturn | LeaveMark => (1, 0),
            BranchKeep(..)
            | Unary(_)
            | Not
            | GetAttr(_)
            | Format
            | Iter
            | Yield
            | MakeFunctionWithDefaults(_)
            | Capture(_)
            | EnterMark => (1, 1),
            Dup | LoadMethod(_) | ForNext(_) => (1, 2),
            SetAttr(..) | DeleteItem | Abort => (2, 0),
            Binary(_) | InPlace(_) | Compare(_) | Is(_) | HasClass | Contains(_) | GetItem | FormatWith
            | LeavePrompt => (2, 1),
            Swap | LoadSuperMethod(_) | Send(_) | MatchException => (2, 2),
            SetItem(_) => (3, 0),
            BuildSlice | CallSpread => (3, 1),
            Slice => (4, 1),
            Pick(under) => (u64::from(under) + 1, u64::from(under) + 2),
            Rotate(count) => (count.into(), count.into()),
            BuildList(count) | BuildTuple(count) | BuildSet(count) | BuildString(count) => (count.into(), 1),
            BuildDict(pairs) => (2 * u64::from(pairs), 1),
            Collect(under) => (u64::from(under) + 2, u64::from(under) + 1),
            CollectEntry(under) => (u64::from(under) + 3, u64::from(under) + 1),
            Unpack(count) => (1, count.into()),
            Spread(limit) => (1, u64::from(limit) + 2),
            UnpackStar(before, after) => (1, u64::from(before) + u64::from(after) + 1),
            Call(arguments) => (u64::from(arguments.count) + 1, 1),
            CallMethod(arguments) => (u64::from(arguments.count) + 2, 1),
        }
    }

    /// How many values the instruction removes or replaces. It only reads the others that it needs.
    pub fn disturbs(self) -> u64 {
        use Instruction::*;
        match self {
            Dup | Pick(_) | BranchKeep(..) | EnterMark => 0,
            Collect(_) | MatchException => 1,
            CollectEntry(_) => 2,
            _ => self.stack_effect().0,
        }
    }

    /// Where the instruction may jump, and how many values it has then dropped.
    pub fn jump(self) -> Option<(Label, u32)> {
        match self {
            Self::Jump(target) | Self::BranchKeep(_, target) | Self::Capture(target) => Some((target, 0)),
            Self::Branch(_, target) | Self::ForNext(target) | Self::Send(target) => Some((target, 1)),
            _ => None,
        }
    }

    /// Whether the next instruction can run after this one.
    pub fn falls_through(self) -> bool {
        use Instruction::*;
        !matches!(self, Jump(_) | Return | TailReturn | ReturnSaved | Raise | Reraise | Abort)
    }
}
