//! The syntax tree. Statements and expressions are one type, and most statements give null.

use heddle::bytecode::{BinaryOp, CompareOp, Constant, Span};

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub span: Span,
    /// The length of the longest path down from it. The parser bounds this.
    pub height: usize,
}

/// Statements. The last gives the value.
pub type Block = Vec<Node>;

/// The names of the types that a value may have. An empty one allows any.
pub type Hint = Vec<String>;

#[derive(Clone, Debug)]
pub enum Kind {
    Literal(Constant),
    /// A string that interpolates, by its parts.
    Text(Vec<Node>),
    List(Vec<Node>),
    Range(Box<[Node; 2]>),
    Hashmap(Vec<[Node; 2]>),
    /// A name, with any `::` in it.
    Name(String),
    /// `@`
    This,
    /// `@@`: the struct of `@`.
    OwnStruct,
    Field(Box<Node>, String),
    Index(Box<[Node; 2]>),
    /// The container, start, stop and step. Those that are left out are null.
    Slice(Box<[Node; 4]>),
    Unary(Prefix, Box<Node>),
    /// Operators that apply from left to right. It is flat so that a long sum is not a deep tree.
    Chain(Box<Node>, Vec<(Operator, Node)>),
    /// `||` or `&&`, by the truth that ends it early.
    Logical(bool, Vec<Node>),
    Call(Box<Node>, Vec<Argument>),
    MethodCall(Box<Node>, String, Vec<Argument>),
    SuperCall(String, Vec<Argument>),
    /// A keyword that the runtime carries out, such as `println` or `emit`, and its operands.
    Command(&'static str, Vec<Node>),
    /// The target and the value.
    Assign(Update, Box<[Node; 2]>),
    Unpack(Vec<String>, Vec<Node>),
    Var(Vec<Declaration>),
    Const(String, Box<Node>),
    /// Also a guarded statement, and `? :`.
    If(Vec<(Node, Block)>, Block),
    Case(Box<Case>),
    Do(Block),
    While(Box<Node>, Block),
    /// One or two variables, and what they go through.
    For(Vec<String>, Box<Node>, Block),
    Repeat(Option<String>, Box<Node>, Block),
    Try(Box<Try>),
    Return(Box<Node>),
    Yield(Box<Node>),
    Throw(Box<Node>),
    Break,
    Next,
    Lambda(Box<Function>),
    Function(Box<Function>),
    Struct(Box<Struct>),
    Enum(String, Vec<Declaration>),
    /// Its body is a function, so that `import` can run it again.
    Package(Box<Function>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Negate,
    Invert,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Arithmetic(BinaryOp),
    Comparison(CompareOp),
    UnsignedShift,
    In,
    Coalesce,
}

/// How an assignment uses the target's old value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    Replace,
    Combine(Operator),
    /// `||=` or `&&=`, by the truth of a value that is kept.
    KeepIf(bool),
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub passing: Passing,
    pub value: Node,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passing {
    Positional,
    Named(String),
    Splat,
}

/// A parameter, a `var`, a static or a member of an enum.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: String,
    pub hint: Hint,
    pub value: Option<Node>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub subject: Option<Node>,
    pub alias: Option<String>,
    pub arms: Vec<(Vec<Pattern>, Block)>,
    pub otherwise: Block,
}

/// A value to match, or the two ends of a range.
pub type Pattern = (Node, Option<Node>);

#[derive(Clone, Debug)]
pub struct Try {
    pub body: Block,
    /// Up to two variables, and the handler.
    pub catch: Option<(Vec<String>, Block)>,
    pub finally: Block,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    /// It counts the functions of one text from 0.
    pub id: usize,
    pub name: String,
    pub span: Span,
    pub parameters: Vec<Declaration>,
    pub rest: Option<String>,
    pub returns: Hint,
    pub body: Block,
    pub modifiers: Modifiers,
    /// From the outermost: what to call, and its arguments after the function.
    pub decorators: Vec<(Node, Vec<Argument>)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Modifiers {
    pub is_static: bool,
    pub is_private: bool,
    pub is_abstract: bool,
}

#[derive(Clone, Debug)]
pub struct Struct {
    pub name: String,
    pub base: Option<String>,
    pub is_abstract: bool,
    pub methods: Vec<Function>,
    pub statics: Vec<Declaration>,
}

impl Node {
    pub fn null(span: Span) -> Self {
        Self { kind: Kind::Literal(Constant::None), span, height: 0 }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.kind, Kind::Literal(Constant::None))
    }
}

pub fn argument_values(arguments: &[Argument]) -> impl Iterator<Item = &Node> {
    arguments.iter().map(|argument| &argument.value)
}

pub fn initializers(declarations: &[Declaration]) -> impl Iterator<Item = &Node> {
    declarations.iter().filter_map(|declaration| declaration.value.as_ref())
}

impl Function {
    /// What messages call it.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { "<lambda>" } else { &self.name }
    }

    /// The nodes that run where it is defined.
    pub fn outside(&self) -> impl Iterator<Item = &Node> {
        self.decorators
            .iter()
            .flat_map(|(decorator, arguments)| [decorator].into_iter().chain(argument_values(arguments)))
    }

    /// The nodes that run when it is called.
    pub fn inside(&self) -> impl Iterator<Item = &Node> {
        initializers(&self.parameters).chain(&self.body)
    }
}

impl Kind {
    /// The functions that it defines.
    pub fn functions(&self) -> &[Function] {
        match self {
            Self::Lambda(function) | Self::Function(function) | Self::Package(function) => {
                std::slice::from_ref(&**function)
            }
            Self::Struct(definition) => &definition.methods,
            _ => &[],
        }
    }

    /// The nodes directly below it that run in the same call.
    pub fn operands(&self) -> Vec<&Node> {
        fn after<'t>(first: &'t Node, rest: impl IntoIterator<Item = &'t Node>) -> Vec<&'t Node> {
            [first].into_iter().chain(rest).collect()
        }
        match self {
            Self::Literal(_) | Self::Name(_) | Self::This | Self::OwnStruct | Self::Break | Self::Next => Vec::new(),
            Self::Text(nodes)
            | Self::List(nodes)
            | Self::Logical(_, nodes)
            | Self::Command(_, nodes)
            | Self::Unpack(_, nodes)
            | Self::Do(nodes) => nodes.iter().collect(),
            Self::Range(pair) | Self::Index(pair) | Self::Assign(_, pair) => pair.iter().collect(),
            Self::Slice(parts) => parts.iter().collect(),
            Self::Hashmap(entries) => entries.iter().flatten().collect(),
            Self::Field(node, _)
            | Self::Unary(_, node)
            | Self::Const(_, node)
            | Self::Return(node)
            | Self::Yield(node)
            | Self::Throw(node) => vec![node],
            Self::Chain(first, rest) => after(first, rest.iter().map(|(_, operand)| operand)),
            Self::Call(first, arguments) | Self::MethodCall(first, _, arguments) => {
                after(first, argument_values(arguments))
            }
            Self::SuperCall(_, arguments) => argument_values(arguments).collect(),
            Self::Var(declarations) | Self::Enum(_, declarations) => initializers(declarations).collect(),
            Self::If(branches, otherwise) => {
                branches.iter().flat_map(|(condition, body)| after(condition, body)).chain(otherwise).collect()
            }
            Self::Case(case) => {
                let arms = case
                    .arms
                    .iter()
                    .flat_map(|(patterns, body)| patterns.iter().flat_map(|(low, high)| after(low, high)).chain(body));
                case.subject.iter().chain(arms).chain(&case.otherwise).collect()
            }
            Self::While(head, body) | Self::For(_, head, body) | Self::Repeat(_, head, body) => after(head, body),
            Self::Try(attempt) => {
                let handler = attempt.catch.iter().flat_map(|(_, handler)| handler);
                attempt.body.iter().chain(handler).chain(&attempt.finally).collect()
            }
            Self::Lambda(function) | Self::Function(function) | Self::Package(function) => function.outside().collect(),
            Self::Struct(definition) => {
                definition.methods.iter().flat_map(Function::outside).chain(initializers(&definition.statics)).collect()
            }
        }
    }

    /// All the nodes directly below it.
    pub fn children(&self) -> Vec<&Node> {
        let mut children = self.operands();
        children.extend(self.functions().iter().flat_map(Function::inside));
        children
    }
}

/// Visits some nodes and whatever `below` gives for each, in the order of the source and without recursion.
pub fn descend<'t>(nodes: impl IntoIterator<Item = &'t Node>, mut below: impl FnMut(&'t Node) -> Vec<&'t Node>) {
    let mut unvisited: Vec<_> = nodes.into_iter().collect();
    unvisited.reverse();
    while let Some(node) = unvisited.pop() {
        unvisited.extend(below(node).into_iter().rev());
    }
}
