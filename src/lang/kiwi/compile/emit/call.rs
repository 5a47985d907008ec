//! Calls of functions, methods and constructors.

use heddle::bytecode::Instruction::{self, *};
use heddle::bytecode::{Arguments, Constant};

use super::Emitter;
use super::inline::Inlined;
use crate::lang::kiwi::compile::{INITIALIZER, private_name};
use crate::lang::kiwi::syntax::tree::{Argument, Kind, Modifiers, Node, Passing, argument_values};
use crate::lang::kiwi::syntax::{Fault, Outcome};

fn has_splat(arguments: &[Argument]) -> bool {
    arguments.iter().any(|argument| argument.passing == Passing::Splat)
}

fn has_names(arguments: &[Argument]) -> bool {
    arguments.iter().any(|argument| matches!(argument.passing, Passing::Named(_)))
}

impl<'t> Emitter<'t> {
    pub(super) fn call(&mut self, callee: &'t Node, arguments: &'t [Argument]) -> Outcome<()> {
        let is_guest = match &callee.kind {
            Kind::Name(name) if self.is_own_method(name) => {
                return self.load_this().and_then(|()| self.call_member(self.own_member(name), arguments, true));
            }
            Kind::Name(name) => {
                let name = name.as_str();
                !self.is_variable(name)
                    && (self.outline.functions.contains(name) || self.outline.structs.contains_key(name))
            }
            _ => false,
        };
        self.push(callee)?;
        self.call_top(0, arguments, is_guest)
    }

    /// Calls what lies under some arguments that have been pushed. Only guest code is sure to know its
    /// parameters' names, so other calls with names go through a helper.
    pub(super) fn call_top(&mut self, pushed: u32, arguments: &'t [Argument], is_guest: bool) -> Outcome<()> {
        if let ([Argument { passing: Passing::Splat, value }], 0) = (arguments, pushed) {
            let [listed] = self.labels();
            self.push(value)?;
            self.branch_on_type("list", |this| this.emit(Dup), listed)?;
            self.emit_all([BuildList(1), Label(listed)]);
            self.constant(Constant::None);
            self.emit(CallSpread);
            Ok(())
        } else if has_splat(arguments) {
            self.push_all(argument_values(arguments))?;
            let splats = arguments.iter().map(|argument| argument.passing == Passing::Splat);
            self.constant(Constant::Tuple((0..pushed).map(|_| false).chain(splats).map(Constant::Bool).collect()));
            self.helper_on_top("spread", pushed + arguments.len() as u32 + 1);
            self.constant(Constant::None);
            self.emit(CallSpread);
            Ok(())
        } else if has_names(arguments) && !is_guest {
            self.constant(Constant::Helper("call_with_names".to_owned()));
            self.emit(Rotate(pushed + 2));
            self.pass(pushed + 1, arguments, Call)
        } else {
            self.pass(pushed, arguments, Call)
        }
    }

    /// Evaluates arguments in their order, and leaves the named ones last.
    fn pass(&mut self, pushed: u32, arguments: &'t [Argument], call: fn(Arguments) -> Instruction) -> Outcome<()> {
        let mut names = Vec::new();
        for argument in arguments {
            self.push(&argument.value)?;
            match &argument.passing {
                Passing::Named(name) => names.push(Constant::str(name.as_str())),
                _ if names.is_empty() => {}
                _ => self.emit(Rotate(names.len() as u32 + 1)),
            }
        }
        let names = (!names.is_empty()).then(|| self.unit.code.constant(Constant::Tuple(names)));
        self.emit(call(Arguments { count: pushed + arguments.len() as u32, names }));
        Ok(())
    }

    pub(super) fn method_call(&mut self, object: &'t Node, name: &'t str, arguments: &'t [Argument]) -> Outcome<()> {
        if name == "new" && self.names_struct(object) {
            return self.call(object, arguments);
        }
        self.push(object)?;
        self.point_at_member(object);
        let is_guest = self.outline.method_names.contains(name);
        match &object.kind {
            Kind::This => self.call_member(self.own_member(name), arguments, is_guest),
            // The struct itself may have a built-in method of that name, which `LoadMethod` would find first.
            Kind::Name(owner) if self.is_instance_method(owner, name) => self.call_bound(name, arguments),
            _ if let Some(form) = Inlined::of(name, arguments) => self.inlined_call(form, name, arguments),
            _ => self.call_member(name.to_owned(), arguments, is_guest),
        }
    }

    /// Whether a name is that of a struct in this file, with this method for its instances.
    fn is_instance_method(&self, owner: &str, name: &'t str) -> bool {
        let method = self.outline.structs.get(owner).and_then(|owner| self.outline.method(owner, name));
        !self.is_variable(owner) && method.is_some_and(|method| !method.modifiers.is_static)
    }

    /// Whether `new` on a node can be a plain call of it. A struct of another file is known by its capital.
    fn names_struct(&self, node: &Node) -> bool {
        let Kind::Name(name) = &node.kind else { return false };
        let is_capital = name.rsplit("::").next().is_some_and(|last| last.starts_with(char::is_uppercase));
        let is_defined_elsewhere = is_capital && !self.outline.globals.contains(name.as_str());
        !self.is_variable(name) && (self.outline.structs.contains_key(name.as_str()) || is_defined_elsewhere)
    }

    /// The member under which `@` has a method.
    fn own_member(&self, name: &'t str) -> String {
        let method = self.method.and_then(|(_, owner)| self.outline.method(owner, name));
        let is_private = name != "new" && method.is_some_and(|method| method.modifiers.is_private);
        if is_private { private_name(name) } else { name.to_owned() }
    }

    /// Calls a method of the value on top.
    fn call_member(&mut self, member: String, arguments: &'t [Argument], is_guest: bool) -> Outcome<()> {
        if has_splat(arguments) || (has_names(arguments) && !is_guest) {
            return self.call_bound(&member, arguments);
        }
        self.named(LoadMethod, &member);
        self.pass(0, arguments, CallMethod)
    }

    /// The same, through a helper that binds the method.
    fn call_bound(&mut self, member: &str, arguments: &'t [Argument]) -> Outcome<()> {
        self.string(member);
        self.helper_on_top("method", 2);
        self.call_top(0, arguments, false)
    }

    pub(super) fn super_call(&mut self, name: &'t str, arguments: &'t [Argument]) -> Outcome<()> {
        let Some((method, owner)) = self.method else {
            return Err(Fault::malformed("`super` can only be used in a method.", self.unit.code.span()));
        };
        self.named(LoadGlobal, &self.qualified(&owner.name));
        self.load_this()?;
        let base = owner.base.as_deref().and_then(|base| self.outline.structs.get(base));
        let inherited = base.and_then(|base| self.outline.method(base, name));
        let is_plain = |modifiers: Modifiers| !modifiers.is_static && !modifiers.is_private;
        let is_known = inherited.is_some_and(|inherited| is_plain(inherited.modifiers)) && !method.modifiers.is_static;
        if is_known && !has_splat(arguments) {
            self.named(LoadSuperMethod, if name == "new" { INITIALIZER } else { name });
            return self.pass(0, arguments, CallMethod);
        }
        self.string(name);
        self.helper_on_top("super_method", 3);
        self.call_top(0, arguments, true)
    }
}
