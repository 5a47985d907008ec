//! Calls.

use foldhash::HashSet;
use heddle::bytecode::Instruction::*;
use heddle::bytecode::{Arguments, Constant};
use ruff_python_ast::{self as ast, Expr, Keyword};
use ruff_text_size::Ranged;

use super::Emitter;
use crate::lang::python::compile::Helper;

fn spreads(arguments: &ast::Arguments) -> bool {
    arguments.args.iter().any(Expr::is_starred_expr) || arguments.keywords.iter().any(|keyword| keyword.arg.is_none())
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn call(&mut self, call: &'a ast::ExprCall) {
        let arguments = &call.arguments;
        match &*call.func {
            Expr::Attribute(method) if !spreads(arguments) => {
                self.load_method(method);
                self.at_link(method, call.range());
                let arguments = self.plain_arguments(0, &arguments.args, &arguments.keywords);
                self.emit(CallMethod(arguments));
            }
            callee => {
                self.operand(callee);
                if self.is_super(callee) && arguments.is_empty() && self.push_implicit_super_arguments() {
                    return self.call_positional(2);
                }
                self.call_with(0, arguments);
            }
        }
    }

    fn load_method(&mut self, method: &'a ast::ExprAttribute) {
        if let Expr::Call(proxy) = &*method.value
            && self.is_super(&proxy.func)
            && method.attr.as_str() != "__class__"
            && self.push_super_arguments(&proxy.arguments)
        {
            self.at_link(method, method.range);
            let name = self.attribute(&method.attr);
            return self.emit(LoadSuperMethod(name));
        }
        let name = self.attribute_operand(method);
        self.emit(LoadMethod(name));
    }

    fn is_super(&self, callee: &Expr) -> bool {
        !self.scopes().rebinds_super && callee.as_name_expr().is_some_and(|name| name.id == "super")
    }

    /// Pushes the class and the object of a call of `super`, if it has them.
    fn push_super_arguments(&mut self, arguments: &'a ast::Arguments) -> bool {
        if arguments.is_empty() {
            return self.push_implicit_super_arguments();
        }
        let explicit = arguments.args.len() == 2 && arguments.keywords.is_empty() && !spreads(arguments);
        if explicit {
            arguments.args.iter().for_each(|argument| self.operand(argument));
        }
        explicit
    }

    fn push_implicit_super_arguments(&mut self) -> bool {
        let (Some(class), Some(receiver)) = (self.slot("__class__"), self.receiver) else { return false };
        self.load_slot(class);
        self.load_slot(self.slots[&receiver]);
        true
    }

    /// Calls the callee that lies under `pushed` arguments, with those and then these.
    pub(super) fn call_with(&mut self, pushed: usize, arguments: &'a ast::Arguments) {
        if !spreads(arguments) {
            let arguments = self.plain_arguments(pushed, &arguments.args, &arguments.keywords);
            return self.emit(Call(arguments));
        }
        match &*arguments.args {
            [Expr::Starred(only)] if pushed == 0 => {
                let callee = self.code.depth();
                self.call_helper(Helper::SpreadArguments, |this| {
                    this.pick(callee);
                    this.expr(&only.value);
                });
            }
            positional => self.collection(pushed, positional, BuildList),
        }
        self.call_spread(&arguments.keywords);
    }

    fn plain_arguments(&mut self, pushed: usize, positional: &'a [Expr], keywords: &'a [Keyword]) -> Arguments {
        self.check_keywords(keywords);
        positional.iter().chain(keywords.iter().map(|keyword| &keyword.value)).for_each(|value| self.operand(value));
        let names: Vec<_> = keywords.iter().filter_map(|keyword| keyword.arg.as_deref()).map(Constant::str).collect();
        let names = (!names.is_empty()).then(|| self.code.constant(Constant::Tuple(names)));
        Arguments { count: (pushed + positional.len() + keywords.len()) as u32, names }
    }

    /// `callee positional → result`
    pub(super) fn call_spread(&mut self, keywords: &'a [Keyword]) {
        self.check_keywords(keywords);
        let callee = self.code.depth().saturating_sub(1);
        if keywords.is_empty() {
            self.push(Constant::None);
        }
        for (index, run) in keywords.chunk_by(|one, next| one.arg.is_some() && next.arg.is_some()).enumerate() {
            if index == 0 && run[0].arg.is_some() {
                self.keyword_mapping(run);
                continue;
            }
            if keywords.len() == 1 {
                self.push(Constant::None);
            } else if index == 0 {
                self.emit(BuildDict(0));
            }
            self.pick(callee);
            self.emit(Swap);
            self.keyword_mapping(run);
            self.apply_helper(Helper::MergeKeywords, 3);
        }
        self.emit(CallSpread);
    }

    /// Pushes a mapping for one `**` argument, or for a run of named ones.
    fn keyword_mapping(&mut self, run: &'a [Keyword]) {
        for keyword in run {
            let Some(name) = &keyword.arg else { return self.operand(&keyword.value) };
            self.push_str(name);
            self.operand(&keyword.value);
        }
        self.emit(BuildDict(run.len() as u32));
    }

    fn check_keywords(&mut self, keywords: &[Keyword]) {
        let mut seen = HashSet::default();
        for keyword in keywords {
            if let Some(name) = keyword.arg.as_deref().filter(|&name| !seen.insert(name)) {
                self.fail(keyword, format!("keyword argument repeated: {name}"));
            }
        }
    }
}
