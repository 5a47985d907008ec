//! The few functions that need frames of their own, and so are bytecode. Each is built on first use.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{Arguments, Builder, CellOrigin, ExtentKind, FunctionKind, Instruction, Parameters, Source};
use heddle::*;

use super::continuation::JUMP;
use crate::lang::koskari::builtins;
use crate::lang::koskari::compile::embed;

/// The name of their source, by which a report knows to leave their frames out.
pub const SOURCE_NAME: &str = "<koskari>";

struct Routine<'a, 'v> {
    cx: &'a mut Context<'v>,
    code: Builder,
}

fn call(count: u32) -> Instruction {
    Call(Arguments::positional(count))
}

impl Routine<'_, '_> {
    fn emit(&mut self, instructions: impl IntoIterator<Item = Instruction>) {
        instructions.into_iter().for_each(|instruction| self.code.emit(instruction));
    }

    fn helper(&mut self, name: &str) -> Result<Instruction> {
        embed::helper(self.cx, name).map(|name| LoadGlobal(self.code.name(&name)))
    }

    fn object(&mut self, value: Value) -> Instruction {
        LoadGlobal(self.code.name(&embed::object(self.cx, value)))
    }

    /// `value → value`, and jumps unless it is of a class.
    fn unless_instance(&mut self, class: &'static ClassDef, otherwise: bytecode::Label) -> Result<()> {
        let (test, class) = (self.helper("isinstance")?, self.object(*self.cx.class(class)));
        self.emit([test, Pick(1), class, call(2), Branch(false, otherwise)]);
        Ok(())
    }

    /// Makes it take any arguments, and capture a callee. Gives what pushes the operands of a call of that.
    fn forwarding(&mut self) -> [Instruction; 3] {
        self.code.set_parameters(Parameters { rest: true, named_rest: true, ..Parameters::default() });
        let [positional, named] = ["args", "kwargs"].map(|name| LoadLocal(self.code.local(name)));
        [LoadCell(self.code.cell("callee", CellOrigin::Captured(bytecode::Cell(0)))), positional, named]
    }
}

fn code<'v>(
    cx: &mut Context<'v>,
    key: &'static Key,
    name: &str,
    build: fn(&mut Routine) -> Result<()>,
) -> Result<Code<'v>> {
    if let Some(known) = cx.stored(key) {
        return Ok(Code::from_slot(known));
    }
    let mut routine = Routine { cx, code: Builder::new(name, Source::new(SOURCE_NAME, "")) };
    routine.code.set_resumable();
    build(&mut routine)?;
    let bytecode = routine.code.finish().map_err(|error| cx.error(&classes::SYSTEM_ERROR, error.to_string()))?;
    let builtins = builtins(cx);
    let code = Code::new(cx, bytecode, builtins, builtins);
    cx.store(key, *code);
    Ok(code)
}

/// `rooted(root, callee, positional, named)` makes a call with a root as its mark and its prompt's tag.
/// For as long as what comes back is a jump, it resumes the jump's continuation in place of the call.
pub(super) fn rooted<'v>(cx: &mut Context<'v>) -> Result<Function<'v>> {
    static CODE: Key = Key::new();
    let code = code(cx, &CODE, "root", |this| {
        let [root, callee, positional, named] =
            ["root", "callee", "args", "kwargs"].map(|name| LoadLocal(this.code.local(name)));
        let [ended, again, done] = [(); 3].map(|()| this.code.label());
        this.code.set_parameters(Parameters::positional(4));
        this.emit([root, EnterMark]);
        this.code.enter(ExtentKind::Mark, 1);
        this.emit([root]);
        let marked = this.code.enter(ExtentKind::Prompt(ended), 2);
        this.emit([callee, positional, named, CallSpread]);
        this.code.set_extent(marked);
        this.emit([Label(ended), LeavePrompt, Label(again)]);
        this.unless_instance(&JUMP, done)?;
        let land = this.helper("land")?;
        this.emit([land, Swap, call(1), Jump(again)]);
        this.code.set_extent(None);
        this.emit([Label(done), Swap, LeaveMark, Return]);
        Ok(())
    })?;
    Function::new(cx, code, &[])
}

/// `marked(mark, callee, *arguments)` makes a call with a mark on the dynamic chain.
pub(super) fn marked<'v>(cx: &mut Context<'v>) -> Result<Function<'v>> {
    static CODE: Key = Key::new();
    let code = code(cx, &CODE, "marked", |this| {
        let [mark, callee, positional] = ["mark", "callee", "args"].map(|name| LoadLocal(this.code.local(name)));
        this.code.set_parameters(Parameters { rest: true, ..Parameters::positional(2) });
        this.emit([mark, EnterMark]);
        this.code.enter(ExtentKind::Mark, 1);
        this.emit([callee, positional]);
        this.code.push_constant(bytecode::Constant::None);
        this.emit([CallSpread]);
        this.code.set_extent(None);
        this.emit([Swap, LeaveMark, Return]);
        Ok(())
    })?;
    Function::new(cx, code, &[])
}

/// A coroutine function that calls a callee above a new root, and yields what that suspends with.
pub(super) fn coroutine_function<'v>(cx: &mut Context<'v>, callee: Value) -> Result<Function<'v>> {
    static CODE: Key = Key::new();
    let code = code(cx, &CODE, "coroutine", |this| {
        let (operands, suspension) = (this.forwarding(), this.code.local("suspension"));
        let [again, thrown, done] = [(); 3].map(|()| this.code.label());
        let root = rooted(this.cx).map(|rooted| this.object(*rooted))?;
        let [new_root, payload, raise] =
            [this.helper("coroutine_root")?, this.helper("payload")?, this.helper("raise_in")?];
        this.code.set_kind(FunctionKind::Coroutine);
        this.emit([root, new_root, call(0)].into_iter().chain(operands).chain([call(4), Label(again)]));
        this.unless_instance(&classes::CONTINUATION, done)?;
        this.emit([StoreLocal(suspension), LoadLocal(suspension), payload, LoadLocal(suspension), call(1)]);
        let outside = this.code.enter(ExtentKind::Catch(thrown), 1);
        this.emit([Yield]);
        this.code.set_extent(outside);
        this.emit([call(1), Jump(again), Label(thrown), raise, Rotate(3), call(2), Jump(again), Label(done), Return]);
        Ok(())
    })?;
    Function::new(cx, code, &[Cell::new(cx, Some(callee))])
}

/// Starts to make the coroutine of one call.
pub(super) fn start_coroutine<'v>(cx: &mut Context<'v>, callee: Value, args: Args) -> Result<Step<'v>> {
    let function = coroutine_function(cx, callee)?;
    cx.start_call(*function, args)
}

/// A Koskari function that does what a native does. So Python code that calls it gets a coroutine.
pub(super) fn resumable<'v>(cx: &mut Context<'v>, native: Native) -> Result<Function<'v>> {
    static CODE: Key = Key::new();
    let code = code(cx, &CODE, "method", |this| {
        let operands = this.forwarding();
        this.emit(operands.into_iter().chain([CallSpread, TailReturn]));
        Ok(())
    })?;
    Function::new(cx, code, &[Cell::new(cx, Some(*native))])
}
