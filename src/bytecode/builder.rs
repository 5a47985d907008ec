//! Emitting bytecode.

use std::sync::Arc;

use foldhash::HashMap;

use super::verify::verify;
use super::{
    Bytecode, Cell, CellOrigin, CellVariable, Constant, ConstantId, Extent, ExtentId, ExtentKind, FunctionId,
    FunctionKind, Instruction, Label, Local, NameId, Parameters, Source, Span, Statement, Verified, VerifyError,
};

/// Builds one function.
///
/// ```
/// use heddle::bytecode::{BinaryOp, Builder, Constant, Instruction, Parameters, Source};
///
/// let mut double = Builder::new("double", Source::new("<example>", ""));
/// let x = double.local("x");
/// double.set_parameters(Parameters::positional(1));
/// double.emit(Instruction::LoadLocal(x));
/// double.push_constant(Constant::int(2));
/// double.emit(Instruction::Binary(BinaryOp::Mul));
/// double.emit(Instruction::Return);
/// assert_eq!(double.finish().unwrap().statements.len(), 4);
/// ```
#[derive(Debug)]
pub struct Builder {
    function: Bytecode,
    constant_ids: HashMap<Constant, ConstantId>,
    name_ids: HashMap<String, NameId>,
    label_depths: HashMap<Label, u32>,
    depth: u32,
    span: Span,
    extent: Option<ExtentId>,
}

impl Builder {
    /// Starts a plain function with no parameters.
    pub fn new(name: impl Into<String>, source: Arc<Source>) -> Self {
        let name = name.into();
        let function = Bytecode {
            qualified_name: name.clone(),
            name,
            doc: None,
            source,
            span: Span::default(),
            kind: FunctionKind::Plain,
            parameters: Parameters::default(),
            exposes_locals: false,
            is_resumable: false,
            shared: Vec::new(),
            locals: Vec::new(),
            cells: Vec::new(),
            constants: Vec::new(),
            names: Vec::new(),
            functions: Vec::new(),
            extents: Vec::new(),
            statements: Vec::new(),
            labels: 0,
        };
        Self {
            function,
            constant_ids: HashMap::default(),
            name_ids: HashMap::default(),
            label_depths: HashMap::default(),
            depth: 0,
            span: Span::default(),
            extent: None,
        }
    }

    /// Records the function's full name, where it is defined, and its documentation.
    pub fn describe(&mut self, qualified_name: impl Into<String>, span: Span, doc: Option<Constant>) {
        self.function.qualified_name = qualified_name.into();
        self.function.span = span;
        self.function.doc = doc;
    }

    /// Sets what calling the function does.
    pub fn set_kind(&mut self, kind: FunctionKind) {
        self.function.kind = kind;
    }

    /// Makes the first locals parameters.
    pub fn set_parameters(&mut self, parameters: Parameters) {
        self.function.parameters = parameters;
    }

    /// Lets natives read every variable of a call, which then has to clear them all on entry.
    pub fn expose_locals(&mut self) {
        self.function.exposes_locals = true;
    }

    /// Lets the function's frames be captured in continuations, and suspended.
    pub fn set_resumable(&mut self) {
        self.function.is_resumable = true;
    }

    /// Makes all copies of a captured frame share a local. That costs nothing until one is captured.
    pub fn share(&mut self, local: Local) {
        self.function.shared.push(local);
    }

    /// Adds a local. Names need not differ.
    pub fn local(&mut self, name: impl Into<String>) -> Local {
        Local(append(&mut self.function.locals, name.into()))
    }

    /// Adds a shared variable.
    pub fn cell(&mut self, name: impl Into<String>, origin: CellOrigin) -> Cell {
        Cell(append(&mut self.function.cells, CellVariable { name: name.into(), origin }))
    }

    /// Finds or adds a constant.
    pub fn constant(&mut self, constant: Constant) -> ConstantId {
        *self
            .constant_ids
            .entry(constant)
            .or_insert_with_key(|constant| ConstantId(append(&mut self.function.constants, constant.clone())))
    }

    /// Finds or adds the name of a global or an attribute.
    pub fn name(&mut self, name: &str) -> NameId {
        if let Some(&id) = self.name_ids.get(name) {
            return id;
        }
        let id = NameId(append(&mut self.function.names, name.to_owned()));
        self.name_ids.insert(name.to_owned(), id);
        id
    }

    /// Adds a nested function.
    pub fn function(&mut self, function: Verified) -> FunctionId {
        FunctionId(append(&mut self.function.functions, function))
    }

    /// Makes a label, to be given its place by [`Builder::bind`].
    pub fn label(&mut self) -> Label {
        self.function.labels += 1;
        Label(self.function.labels - 1)
    }

    /// Places a label before the next instruction.
    pub fn bind(&mut self, label: Label) {
        self.emit(Instruction::Label(label));
    }

    /// Appends an instruction, at the current span and in the current extent.
    pub fn emit(&mut self, instruction: Instruction) {
        if let Instruction::Label(label) = instruction {
            self.depth = *self.label_depths.entry(label).or_insert(self.depth);
        }
        if let Some((target, dropped)) = instruction.jump() {
            self.label_depths.entry(target).or_insert(self.depth.saturating_sub(dropped));
        }
        let (needs, leaves) = instruction.stack_effect();
        self.depth = (u64::from(self.depth).saturating_sub(needs) + leaves) as u32;
        self.function.statements.push(Statement { instruction, span: self.span, extent: self.extent });
    }

    /// Appends an instruction that pushes a constant.
    pub fn push_constant(&mut self, constant: Constant) {
        let id = self.constant(constant);
        self.emit(Instruction::Constant(id));
    }

    /// How many values are on the stack here, going by the instructions and labels so far.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// Corrects [`Builder::depth`] after a jump or return, for code that no earlier jump reaches.
    pub fn set_depth(&mut self, depth: u32) {
        self.depth = depth;
    }

    /// The span that instructions now get.
    pub fn span(&self) -> Span {
        self.span
    }

    /// Sets the span of the instructions that follow.
    pub fn set_span(&mut self, span: Span) {
        self.span = span;
    }

    /// Opens an extent inside the current one. Returns the latter, for [`Builder::set_extent`].
    pub fn enter(&mut self, kind: ExtentKind, depth: u32) -> Option<ExtentId> {
        if let Some(handler) = kind.label() {
            self.label_depths.insert(handler, depth.saturating_add(1));
        }
        let parent = self.extent;
        self.extent = Some(ExtentId(append(&mut self.function.extents, Extent { kind, depth, parent })));
        parent
    }

    /// The extent that instructions now go in.
    pub fn extent(&self) -> Option<ExtentId> {
        self.extent
    }

    /// Puts the instructions that follow in an extent. One may be left and taken up again.
    pub fn set_extent(&mut self, extent: Option<ExtentId>) {
        self.extent = extent;
    }

    /// Verifies the function.
    pub fn finish(mut self) -> Result<Verified, VerifyError> {
        self.function.shared.sort_unstable();
        self.function.shared.dedup();
        verify(&self.function)?;
        Ok(Verified(Arc::new(self.function)))
    }
}

fn append<T>(table: &mut Vec<T>, row: T) -> u32 {
    table.push(row);
    (table.len() - 1) as u32
}
