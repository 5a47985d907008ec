//! Code objects. The variables and constants that the compiler adds for itself do not show.

use heddle::bytecode::{Bytecode, CellOrigin, Constant, FunctionKind, Instruction};
use heddle::*;

use super::super::support::{address, verdict};
use crate::lang::python::compile::NAMESPACE;

/// Whether the code is a class body, or a top level that keeps its names in a mapping.
pub fn takes_namespace(bytecode: &Bytecode) -> bool {
    bytecode.locals.first().is_some_and(|first| first == NAMESPACE)
}

fn first_line(bytecode: &Bytecode) -> usize {
    bytecode.source.line_number(bytecode.span.start)
}

fn name_tuple<'v, 'a>(cx: &Context<'v>, names: impl Iterator<Item = &'a String>) -> Tuple<'v> {
    let mut seen = foldhash::HashSet::default();
    let names = names.filter(|name| !name.starts_with('.') && seen.insert(*name));
    Tuple::new(cx, &names.map(|name| *cx.name(name)).collect::<Vec<_>>())
}

fn cell_names<'v>(cx: &Context<'v>, code: Code, captured: bool) -> Tuple<'v> {
    let cells = code.bytecode().cells.iter().filter(|cell| matches!(cell.origin, CellOrigin::Captured(_)) == captured);
    name_tuple(cx, cells.map(|cell| &cell.name))
}

/// Whether an instruction does anything, and so counts towards the lines and positions.
pub fn is_real(instruction: Instruction) -> bool {
    !matches!(instruction, Instruction::Label(_))
}

#[natives]
impl CodeMembers {
    fn __repr__(this: Code) -> String {
        let bytecode = this.bytecode();
        let (name, file, line) = (&bytecode.name, bytecode.source.name(), first_line(bytecode));
        format!("<code object {name} at {}, file \"{file}\", line {line}>", address(*this))
    }

    fn __eq__<'v>(this: Code<'v>, other: Value<'v>) -> Value<'v> {
        verdict(Code::exact(other).map(|other| std::ptr::eq::<Bytecode>(&**this.bytecode(), &**other.bytecode())))
    }

    fn __hash__(this: Code) -> usize {
        std::ptr::from_ref::<Bytecode>(this.bytecode()).addr() / align_of::<Bytecode>()
    }

    /// Gives a copy under other names.
    fn replace<'v>(
        cx: &mut Context<'v>,
        this: Code<'v>,
        #[named_only] co_name: Option<Str<'v>>,
        #[named_only] co_qualname: Option<Str<'v>>,
        #[named_only] co_filename: Option<Str<'v>>,
    ) -> Result<Code<'v>> {
        let bytecode = this.bytecode();
        cx.reserve(size_of_val(&*bytecode.statements) + bytecode.source.text().len(), 1)?;
        let choose = |new: Option<Str>, old: &str| new.map_or_else(|| old.to_owned(), |new| new.to_string());
        let (name, qualified_name) = (choose(co_name, &bytecode.name), choose(co_qualname, &bytecode.qualified_name));
        let renamed = bytecode.renamed(name, qualified_name, &choose(co_filename, bytecode.source.name()));
        Ok(Code::new(cx, renamed, this.globals(), this.builtins()))
    }

    /// Iterates over the runs of instructions that share a line, as `(start, end, line)`.
    fn co_lines<'v>(cx: &mut Context<'v>, this: Code<'v>) -> Result<Value<'v>> {
        let bytecode = this.bytecode();
        let statements = bytecode.statements.iter().filter(|statement| is_real(statement.instruction));
        let lines: Vec<_> = statements.map(|statement| bytecode.source.line_number(statement.span.start)).collect();
        let runs = lines.chunk_by(|line, next| line == next).scan(0, |offset, run| {
            *offset += run.len();
            Some((*offset - run.len(), *offset, run[0]))
        });
        cx.iter(runs.collect::<Vec<_>>().into_value(cx))
    }

    /// Iterates over each instruction's `(line, end line, column, end column)`.
    fn co_positions<'v>(cx: &mut Context<'v>, this: Code<'v>) -> Result<Value<'v>> {
        let (bytecode, positions) = (this.bytecode(), List::new(cx, &[]));
        for statement in bytecode.statements.iter().filter(|statement| is_real(statement.instruction)) {
            cx.poll()?;
            let [(line, column), (end_line, end_column)] = [statement.span.start, statement.span.end].map(|offset| {
                let text = bytecode.source.text();
                let before = &text.as_bytes()[..text.len().min(offset as usize)];
                (bytecode.source.line_number(offset), before.iter().rev().take_while(|&&byte| byte != b'\n').count())
            });
            cx.spend(column + end_column);
            positions.push(cx, (line, end_line, column, end_column).into_value(cx))?;
        }
        cx.iter(*positions)
    }

    #[getter]
    fn co_name<'v>(this: Code<'v>) -> &'v str {
        &this.bytecode().name
    }

    #[getter]
    fn co_qualname<'v>(this: Code<'v>) -> &'v str {
        &this.bytecode().qualified_name
    }

    #[getter]
    fn co_filename<'v>(this: Code<'v>) -> &'v str {
        this.bytecode().source.name()
    }

    #[getter]
    fn co_firstlineno(this: Code) -> usize {
        first_line(this.bytecode())
    }

    #[getter]
    fn co_argcount(this: Code) -> u32 {
        if takes_namespace(this.bytecode()) { 0 } else { this.bytecode().parameters.positional }
    }

    #[getter]
    fn co_posonlyargcount(this: Code) -> u32 {
        this.bytecode().parameters.positional_only
    }

    #[getter]
    fn co_kwonlyargcount(this: Code) -> u32 {
        this.bytecode().parameters.keyword_only
    }

    #[getter]
    fn co_varnames<'v>(cx: &Context<'v>, this: Code<'v>) -> Tuple<'v> {
        name_tuple(cx, this.bytecode().locals.iter())
    }

    #[getter]
    fn co_nlocals<'v>(cx: &Context<'v>, this: Code<'v>) -> usize {
        Self::co_varnames(cx, this).items().len()
    }

    #[getter]
    fn co_cellvars<'v>(cx: &Context<'v>, this: Code<'v>) -> Tuple<'v> {
        cell_names(cx, this, false)
    }

    #[getter]
    fn co_freevars<'v>(cx: &Context<'v>, this: Code<'v>) -> Tuple<'v> {
        cell_names(cx, this, true)
    }

    #[getter]
    fn co_names<'v>(cx: &Context<'v>, this: Code<'v>) -> Tuple<'v> {
        name_tuple(cx, this.bytecode().names.iter())
    }

    #[getter]
    fn co_consts<'v>(cx: &Context<'v>, this: Code<'v>) -> Result<Tuple<'v>> {
        let bytecode = this.bytecode();
        let constants = bytecode.doc.iter().chain(&bytecode.constants);
        let constants =
            constants.filter(|constant| !matches!(constant, Constant::Helper(_))).map(|constant| cx.constant(constant));
        let nested =
            bytecode.functions.iter().map(|nested| Ok(*Code::new(cx, nested.clone(), this.globals(), this.builtins())));
        Ok(Tuple::new(cx, &constants.chain(nested).collect::<Result<Vec<_>>>()?))
    }

    /// The bits that `inspect` names `CO_…`.
    #[getter]
    fn co_flags(this: Code) -> u32 {
        let bytecode = this.bytecode();
        let is_function = !takes_namespace(bytecode) && bytecode.name != "<module>";
        let scope = bytecode.qualified_name.rsplit('.').nth(1);
        let flags = [
            (is_function, 0x3),
            (bytecode.parameters.rest, 0x4),
            (bytecode.parameters.named_rest, 0x8),
            (is_function && bytecode.qualified_name.contains("<locals>"), 0x10),
            (bytecode.kind == FunctionKind::Generator, 0x20),
            (bytecode.kind == FunctionKind::Coroutine, 0x80),
            (bytecode.kind == FunctionKind::AsyncGenerator, 0x200),
            (bytecode.doc.is_some(), 0x400_0000),
            (is_function && scope.is_some_and(|scope| !scope.starts_with('<')), 0x800_0000),
        ];
        flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).sum()
    }
}
