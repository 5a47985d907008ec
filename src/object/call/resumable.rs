//! The calling convention of resumable code, and the ways into and out of it.

use crate::bytecode::FunctionKind;
use crate::object::*;

impl Function<'_> {
    /// Whether resumable code takes its result as it comes.
    pub(crate) fn is_domestic(self, cx: &Context) -> bool {
        let bytecode = self.body(cx).code.bytecode();
        bytecode.is_resumable && bytecode.kind != FunctionKind::Coroutine
    }

    /// Whether it came from [`Function::demanded`].
    pub fn is_demanded(self, cx: &Context) -> bool {
        self.body(cx).code.fixed().is_demanded
    }

    /// A twin that any code can call directly, and whose frame is a barrier to capture and suspension.
    /// A function that is not plain and resumable is its own twin.
    pub fn demanded<'w>(self, cx: &mut Context<'w>) -> Function<'w> {
        let code = self.code(cx);
        if code.fixed().is_guarded { self.with_code(cx, code.demanded(cx)) } else { self.pin(cx) }
    }
}

impl<'v> Context<'v> {
    /// Starts a call as resumable code makes it.
    pub fn start_resumable_call(&mut self, callee: Value, args: Args) -> Result<Step<'v>> {
        let (function, receiver) = match (Method::exact(callee), callee.kind()) {
            (Some(method), _) => (method.function(self), Some(method.receiver(self))),
            (_, Kind::Instance) => (self.lookup_special(callee, Special::Call).unwrap_or(callee), Some(callee)),
            _ => (callee, None),
        };
        if let Some(function) = Function::exact(function).filter(|function| function.is_domestic(self)) {
            return self.start_directly(function, receiver, args);
        }
        let step = self.start_call(callee, args)?;
        if self.gives_foreign_result(callee) { self.import_result(step) } else { Ok(step) }
    }

    /// Whether [`Interop::foreign_result`] sees what a callee gives, which is no domestic function.
    fn gives_foreign_result(&self, callee: Value) -> bool {
        self.interop.is_some()
            && Native::exact(callee).is_none_or(|native| native.definition().gives_any_object())
            && (callee.kind() != Kind::Class || self.overridden(callee, Special::Call).is_some())
    }

    /// Whether a value is of a class that [`Interop::foreign_result`] sees.
    #[inline(always)]
    pub(crate) fn may_be_foreign(&self, value: Value) -> bool {
        matches!(value.kind(), Kind::Instance | Kind::Generator)
            && !self.record_class(value).is_some_and(|class| class.is_domestic)
    }

    /// Has [`Interop::foreign_result`] see the result of a step, unless that only forwards to resumable code.
    #[inline]
    pub(crate) fn import_result(&mut self, step: Step<'v>) -> Result<Step<'v>> {
        match (step.value(), self.interop) {
            (Some(value), Some(interop)) if self.may_be_foreign(value) => (interop.foreign_result)(self, value),
            (None, Some(_)) if !self.stages_domestic_call() => {
                Ok(step).then(self, &[], |cx, result, _| cx.import_result(Step::done(result?)))
            }
            _ => Ok(step),
        }
    }

    fn stages_domestic_call(&self) -> bool {
        self.staged.sequels.is_empty()
            && match self.staged.target {
                Some(Target::Call(function)) => function.is_domestic(self),
                Some(Target::Resume(..) | Target::Raise(..) | Target::Jump(..) | Target::Suspend(_)) => true,
                _ => false,
            }
    }
}
