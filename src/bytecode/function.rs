//! A verified function and its tables.

use std::sync::Arc;

use super::{Cell, Constant, ExtentId, Instruction, Label, Local, Source, Span};

/// What calling a function does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FunctionKind {
    /// It runs the body.
    #[default]
    Plain,
    /// It returns a generator that runs the body.
    Generator,
    /// It returns a coroutine: a generator that cannot be iterated.
    Coroutine,
    /// It returns an asynchronous generator, which the language drives through `Context::resume`.
    AsyncGenerator,
}

/// How arguments bind to the first locals: positional, keyword-only, `rest`, then `named_rest`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parameters {
    /// How many can be given by position.
    pub positional: u32,
    /// How many of those, from the first, cannot be given by name.
    pub positional_only: u32,
    /// How many can be given only by name.
    pub keyword_only: u32,
    /// Whether one collects surplus positional arguments in a tuple.
    pub rest: bool,
    /// Whether one collects surplus named arguments in a dict.
    pub named_rest: bool,
}

impl Parameters {
    /// Parameters that can each be given by position or by name.
    pub fn positional(count: u32) -> Self {
        Self { positional: count, ..Self::default() }
    }

    /// How many can have a default: all but the two that collect.
    pub fn declared(self) -> usize {
        self.positional as usize + self.keyword_only as usize
    }

    /// How many locals they take.
    pub fn count(self) -> usize {
        self.declared() + usize::from(self.rest) + usize::from(self.named_rest)
    }

    /// Whether positional arguments, in the right number, bind as they stand.
    pub fn is_simple(self) -> bool {
        self.count() == self.positional as usize
    }
}

/// Where a shared variable's cell comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellOrigin {
    /// Each call makes an empty one.
    Empty,
    /// Each call makes one that holds this parameter.
    Parameter(Local),
    /// It is this cell of the enclosing function.
    Captured(Cell),
}

/// A variable that closures share.
#[derive(Clone, Debug)]
pub struct CellVariable {
    /// Its name, for messages.
    pub name: String,
    /// Where its cell comes from.
    pub origin: CellOrigin,
}

/// What an extent means for the instructions inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtentKind {
    /// An exception cuts the stack to the extent's depth, is pushed, and continues at the label.
    Catch(Label),
    /// The top value within the extent's depth is the exception being handled.
    Handling,
    /// The top value within the extent's depth is a tag that delimits continuations. An escape with that
    /// tag cuts the stack to the depth, pushes its value, and continues at the label.
    Prompt(Label),
    /// The top value within the extent's depth is on the dynamic chain.
    Mark,
}

impl ExtentKind {
    /// Where the unwinder may continue.
    pub fn label(self) -> Option<Label> {
        match self {
            Self::Catch(label) | Self::Prompt(label) => Some(label),
            Self::Handling | Self::Mark => None,
        }
    }
}

/// A row of the extent table. Entering and leaving one costs nothing at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// What the extent does.
    pub kind: ExtentKind,
    /// How many values, from the bottom of the stack, its instructions leave alone.
    pub depth: u32,
    /// The extent around it, which is an earlier row.
    pub parent: Option<ExtentId>,
}

/// An instruction with its position and its innermost extent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statement {
    /// What to do.
    pub instruction: Instruction,
    /// The source it came from.
    pub span: Span,
    /// The innermost extent around it.
    pub extent: Option<ExtentId>,
}

/// A function, or the top level of a program. A VM runs it as a [`Verified`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bytecode {
    /// The function's own name.
    pub name: String,
    /// Its name after those of the scopes around it.
    pub qualified_name: String,
    /// Its documentation.
    pub doc: Option<Constant>,
    /// The text that its spans refer to.
    pub source: Arc<Source>,
    /// Where it is defined.
    pub span: Span,
    /// What calling it does.
    pub kind: FunctionKind,
    /// How arguments bind to its first locals.
    pub parameters: Parameters,
    /// Whether natives may read all of its variables, and not only its parameters.
    pub exposes_locals: bool,
    /// Whether its frames may be captured in continuations, and suspended.
    pub is_resumable: bool,
    /// The locals that all copies of a captured frame share. Each copy owns the others.
    pub shared: Vec<Local>,
    /// The names of its locals.
    pub locals: Vec<String>,
    /// Its shared variables.
    pub cells: Vec<CellVariable>,
    /// The constant table.
    pub constants: Vec<Constant>,
    /// The names of globals and attributes.
    pub names: Vec<String>,
    /// Its nested functions.
    pub functions: Vec<Verified>,
    /// The extent table.
    pub extents: Vec<Extent>,
    /// The instructions.
    pub statements: Vec<Statement>,
    /// How many labels there are.
    pub labels: u32,
}

/// A shared, read-only [`Bytecode`] that has passed the verifier.
#[derive(Clone, Debug)]
pub struct Verified(pub(super) Arc<Bytecode>);

impl std::ops::Deref for Verified {
    type Target = Bytecode;

    fn deref(&self) -> &Bytecode {
        &self.0
    }
}

impl Verified {
    /// A copy under other names. Nothing that the verifier proved depends on them.
    pub fn renamed(&self, name: String, qualified_name: String, source_name: &str) -> Self {
        let is_same_source = source_name == self.source.name();
        let mut copy = Bytecode::clone(self);
        (copy.name, copy.qualified_name) = (name, qualified_name);
        if !is_same_source {
            copy.source = Source::new(source_name, self.source.text());
        }
        Self(Arc::new(copy))
    }
}

impl Bytecode {
    /// The cells of the enclosing function that a closure holds, in order.
    pub fn captures(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().filter_map(|cell| match cell.origin {
            CellOrigin::Captured(outer) => Some(outer),
            _ => None,
        })
    }

    /// An extent and those around it, innermost first.
    pub fn enclosing(&self, innermost: Option<ExtentId>) -> impl Iterator<Item = Extent> {
        let row = |id: Option<ExtentId>| id.map(|id| self.extents[id.index()]);
        std::iter::successors(row(innermost), move |extent| row(extent.parent))
    }

    /// Where an exception inside an extent continues, and the depth that it cuts the stack to.
    pub fn handler(&self, innermost: Option<ExtentId>) -> Option<(Label, u32)> {
        self.enclosing(innermost).find_map(|extent| match extent.kind {
            ExtentKind::Catch(handler) => Some((handler, extent.depth)),
            _ => None,
        })
    }

    /// The same, after the prompts on the way at which an escape may stop.
    pub fn landings(&self, innermost: Option<ExtentId>) -> impl Iterator<Item = (Label, u32)> {
        let mut is_caught = false;
        let passed =
            move |extent: &Extent| !std::mem::replace(&mut is_caught, matches!(extent.kind, ExtentKind::Catch(_)));
        self.enclosing(innermost).take_while(passed).filter_map(|extent| Some((extent.kind.label()?, extent.depth)))
    }

    /// Whether a frame of it can be the outermost one of a continuation.
    pub(crate) fn has_prompts(&self) -> bool {
        self.extents.iter().any(|extent| matches!(extent.kind, ExtentKind::Prompt(_)))
            || self.statements.iter().any(|statement| statement.instruction == Instruction::LeavePrompt)
    }
}

impl Drop for Bytecode {
    /// Functions may nest deeper than the native stack allows, so they are freed from a work list.
    fn drop(&mut self) {
        let mut nested = std::mem::take(&mut self.functions);
        while let Some(function) = nested.pop() {
            if let Some(mut last_owner) = Arc::into_inner(function.0) {
                nested.append(&mut last_owner.functions);
            }
        }
    }
}
