//! The core language: what is left of a form once it has been expanded.
//!
//! Every node is an expression. A tree holds no heap values, and its names are [`MentionId`]s, which
//! are resolved only when the whole top-level form is known.

use heddle::bytecode::{Constant, Instruction, Parameters, Span};

use super::scope::{MentionId, ScopeId, VariableId};

/// A value that the compiler keeps for later. Each copy of a captured frame has its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Temp(pub u32);

/// Names a [`Kind::Block`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Target(pub u32);

/// What evaluating a node may do, besides giving its value.
#[derive(Clone, Copy, Default)]
pub struct Effects {
    /// It runs other code, which may capture a continuation or assign shared variables.
    pub calls: bool,
    /// It assigns a variable, an attribute or an item.
    pub stores: bool,
    /// It leaves or restarts a block.
    pub jumps: bool,
}

impl Effects {
    pub fn of<'a>(nodes: impl IntoIterator<Item = &'a Node>) -> Self {
        nodes.into_iter().fold(Self::default(), |all, Node { effects, .. }| Self {
            calls: all.calls || effects.calls,
            stores: all.stores || effects.stores,
            jumps: all.jumps || effects.jumps,
        })
    }

    /// Whether it matters when a variable is read.
    pub fn may_assign(self) -> bool {
        self.calls || self.stores
    }
}

#[derive(Clone)]
pub struct Node {
    pub kind: Kind,
    pub span: Span,
    pub effects: Effects,
    /// Whether its value is always none.
    pub is_void: bool,
}

/// What is done with operands once they are all on the stack.
#[derive(Clone)]
pub enum Operation {
    Instruction(Instruction),
    GetAttr(String),
    SetAttr(String),
    DeleteAttr(String),
    /// Reads this attribute of a pair, and refuses anything else.
    Half(&'static str),
    /// Makes an iterator, of an asynchronous iterable too.
    Iterate,
    /// Calls the first operand, a native that runs no Koskari code. It is never a tail call.
    Apply,
    /// The same for one that may.
    Run,
    Yield,
    /// Yields all that an iterator does.
    Delegate,
}

#[derive(Clone)]
pub enum Callee {
    Value(Node),
    Method(Node, String),
    /// The method that follows a class in an object's resolution order.
    Inherited([Node; 2], String),
}

#[derive(Clone)]
pub struct Call {
    pub callee: Callee,
    pub arguments: Vec<Node>,
    /// The names of the last arguments.
    pub names: Vec<String>,
    /// Whether the two arguments are a sequence, and a dict or none.
    pub spreads: bool,
}

#[derive(Clone)]
pub struct Lambda {
    pub name: String,
    pub doc: Option<Constant>,
    pub scope: ScopeId,
    pub parameters: Parameters,
    /// In the order of [`Parameters`].
    pub variables: Vec<VariableId>,
    pub defaults: Vec<Node>,
    pub yields: bool,
    /// Whether it may yield from a copy of its frame, and so has its own frame do all its yielding.
    pub relays: bool,
    pub body: Node,
}

/// A scope, with first values for some of its variables.
#[derive(Clone)]
pub struct Let {
    pub scope: ScopeId,
    pub variables: Vec<VariableId>,
    pub values: Vec<Node>,
    pub body: Node,
}

#[derive(Clone)]
pub struct Loop {
    /// The test of each pass, or with `item`, an iterator.
    pub source: Node,
    pub item: Option<Pattern>,
    pub body: Node,
    pub otherwise: Option<Node>,
}

/// Where a value, or each of its items, is stored.
#[derive(Clone)]
pub enum Pattern {
    Name(MentionId),
    /// With the position of the one that collects, if one does.
    Items(Vec<Pattern>, Option<usize>),
}

#[derive(Clone)]
pub struct Try {
    pub body: Node,
    pub raised: Temp,
    /// Exception classes, unless it takes any exception, and what to do then.
    pub handlers: Vec<(Option<Node>, Node)>,
    pub otherwise: Option<Node>,
}

/// A body with clean-up on every way out.
#[derive(Clone)]
pub struct Protect {
    pub body: Node,
    /// Where the clean-up finds the exception that is passing, or none.
    pub raised: Option<Temp>,
    pub cleanup: Node,
    /// Whether a clean-up whose value is true stops the exception.
    pub may_swallow: bool,
}

#[derive(Clone)]
pub enum Kind {
    Constant(Constant),
    /// A value that is kept in the builtins under this name.
    Embedded(String),

    Load(MentionId),
    Store(Pattern, Box<Node>),
    /// One node for a variable that is [unboxed](super::scope::Scopes::is_unboxed), and another for any other.
    IfUnboxed(MentionId, Box<[Node; 2]>),
    Clear(MentionId),
    RefTo(MentionId),
    /// Makes a name stand for a ref.
    Bind(MentionId, Box<Node>),
    /// A dict of refs to the variables that a scope sees, and how many of the first are its own.
    Variables(ScopeId),
    Let(Box<Let>),
    /// A class body. Its value is the dict of its names.
    Members(ScopeId, Box<Node>),

    With(Vec<(Temp, Node)>, Box<Node>),
    /// A subject, what stands in for one of a class that `Instruction::Spread` does not know, and a body for
    /// which the temporaries hold the results of that.
    Spread(Vec<Temp>, Box<[Node; 3]>),
    Temp(Temp),
    SetTemp(Temp, Box<Node>),

    Operate(Operation, Vec<Node>),
    /// Applies an instruction from the left, after each operand but the first.
    Fold(Instruction, Vec<Node>),
    Call(Box<Call>),
    Lambda(Box<Lambda>),

    Sequence(Vec<Node>),
    Cond(Vec<(Node, Node)>, Box<Node>),
    /// Stops at the first operand with this truth.
    Until(bool, Vec<Node>),
    Loop(Box<Loop>),
    Block(Target, Box<Node>),
    Leave(Target, Box<Node>),
    /// Enters the `let` of this scope afresh, from tail position in its body.
    Again(ScopeId, Vec<Node>),

    Try(Box<Try>),
    Protect(Box<Protect>),
    /// A mark, and the body during which it is on the dynamic chain.
    Marked(Box<[Node; 2]>),
    /// A tag, and the body that it delimits.
    Prompt(Box<[Node; 2]>),
    /// A tag, and what to do with the continuation, which the temporary holds. Resuming skips that.
    Capture(Temp, Box<[Node; 2]>),
}

impl Kind {
    /// The nodes that may run when this one does.
    fn children(&self) -> Vec<&Node> {
        use Kind::*;
        match self {
            Constant(_) | Embedded(_) | Load(_) | Clear(_) | RefTo(_) | Variables(_) | Temp(_) => Vec::new(),
            Store(_, node) | Bind(_, node) | Members(_, node) | SetTemp(_, node) | Block(_, node) | Leave(_, node) => {
                vec![node]
            }
            Operate(_, nodes) | Fold(_, nodes) | Sequence(nodes) | Until(_, nodes) | Again(_, nodes) => {
                nodes.iter().collect()
            }
            Marked(nodes) | Prompt(nodes) | Capture(_, nodes) | IfUnboxed(_, nodes) => nodes.iter().collect(),
            Spread(_, nodes) => nodes.iter().collect(),
            Let(scope) => scope.values.iter().chain([&scope.body]).collect(),
            With(held, body) => held.iter().map(|(_, value)| value).chain([&**body]).collect(),
            Call(call) => call.callee.operands().iter().chain(&call.arguments).collect(),
            Lambda(lambda) => lambda.defaults.iter().collect(),
            Cond(arms, otherwise) => arms.iter().flat_map(|(test, body)| [test, body]).chain([&**otherwise]).collect(),
            Loop(repeat) => [&repeat.source, &repeat.body].into_iter().chain(&repeat.otherwise).collect(),
            Try(attempt) => {
                let handlers = attempt.handlers.iter().flat_map(|(classes, body)| classes.iter().chain([body]));
                handlers.chain([&attempt.body]).chain(&attempt.otherwise).collect()
            }
            Protect(protect) => vec![&protect.body, &protect.cleanup],
        }
    }

    fn is_void(&self) -> bool {
        use Kind::*;
        match self {
            Constant(constant) => *constant == heddle::bytecode::Constant::None,
            Store(..) | Clear(_) | Bind(..) | SetTemp(..) => true,
            Operate(Operation::SetAttr(_) | Operation::DeleteAttr(_) | Operation::Delegate, _) => true,
            Operate(Operation::Instruction(instruction), _) => instruction.stack_effect().1 == 0,
            Let(scope) => scope.body.is_void,
            With(_, body) => body.is_void,
            Spread(_, parts) => parts[2].is_void,
            Sequence(nodes) => nodes.last().is_none_or(|last| last.is_void),
            Cond(arms, otherwise) => otherwise.is_void && arms.iter().all(|(_, body)| body.is_void),
            Loop(repeat) => repeat.otherwise.as_ref().unwrap_or(&repeat.body).is_void,
            Block(_, body) => body.is_void && !body.effects.jumps,
            _ => false,
        }
    }
}

impl Callee {
    pub fn operands(&self) -> &[Node] {
        match self {
            Self::Value(node) | Self::Method(node, _) => std::slice::from_ref(node),
            Self::Inherited(nodes, _) => nodes,
        }
    }
}

impl Node {
    pub fn new(kind: Kind, span: Span) -> Self {
        let mut effects = Effects::of(kind.children());
        match &kind {
            Kind::Call(_) | Kind::Capture(..) => effects.calls = true,
            Kind::Operate(Operation::Run | Operation::Yield | Operation::Delegate, _) => effects.calls = true,
            Kind::Store(..) | Kind::Clear(_) | Kind::Bind(..) => effects.stores = true,
            Kind::Operate(..) => effects.stores |= kind.is_void(),
            Kind::Loop(repeat) => effects.stores |= repeat.item.is_some(),
            Kind::Leave(..) | Kind::Again(..) => effects.jumps = true,
            _ => {}
        }
        Self { is_void: kind.is_void(), kind, span, effects }
    }

    /// Whether it costs nothing to evaluate again, and always has the same value.
    pub fn is_fixed(&self) -> bool {
        matches!(self.kind, Kind::Constant(_) | Kind::Embedded(_) | Kind::Temp(_))
    }

    /// Visits the nodes whose value is this one's, and that have nothing left to do after them.
    pub fn visit_tails(&mut self, visit: &mut impl FnMut(&mut Node)) {
        let mut pending = vec![self];
        while let Some(node) = pending.pop() {
            if let Kind::Call(_) = node.kind {
                visit(node);
                continue;
            }
            match &mut node.kind {
                Kind::Sequence(nodes) | Kind::Until(_, nodes) => pending.extend(nodes.last_mut()),
                Kind::Cond(arms, otherwise) => {
                    pending.extend(arms.iter_mut().map(|(_, body)| body).chain([&mut **otherwise]));
                }
                Kind::With(_, body) | Kind::Block(_, body) | Kind::Leave(_, body) => pending.push(body),
                Kind::Spread(_, parts) => pending.push(&mut parts[2]),
                Kind::Let(scope) => pending.push(&mut scope.body),
                _ => {}
            }
        }
    }
}
