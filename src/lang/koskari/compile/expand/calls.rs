//! Calls, and the displays whose items are written as arguments are.

use heddle::bytecode::{Constant, Instruction};
use heddle::*;

use super::super::tree::{Call, Callee, Effects, Kind, Node, Operation};
use super::Expander;
use super::build::Held;
use super::form::Form;
use crate::lang::koskari::builtins;
use crate::lang::koskari::data::{Identifier, Spine, VALUES, errors};
use crate::lang::python::compile::Helper;

/// An argument as it was written. The key of one that is spread is `*` or `**`.
struct Argument<'v> {
    key: Option<&'v str>,
    value: Node,
}

impl Argument<'_> {
    fn is_positional(&self) -> bool {
        matches!(self.key, None | Some("*"))
    }

    /// A positional one's value, and whether it is spread.
    fn into_part(self) -> (Node, bool) {
        (self.value, self.key.is_some())
    }
}

impl<'v> Expander<'_, 'v> {
    /// A list whose head is no form. With a dotted tail, it only makes cells.
    pub(super) fn application(&mut self, list: Value<'v>) -> Result<Node> {
        let spine = Spine::of(self.cx, list);
        let mut forms: Vec<_> = spine.cells.iter().map(|&cell| self.item(cell)).collect();
        if let Some(tail) = spine.dotted_tail(self.cx) {
            forms.push(self.form(tail));
            return self.cons(&forms, false, true);
        } else if !spine.is_proper(self.cx) {
            return Err(self.refuse(&errors::COMPILER_ERROR, "a circular list cannot be compiled"));
        }
        let method = self.word(forms[0]).and_then(|word| word.strip_prefix('.'));
        match (method.filter(|name| !name.is_empty()), &forms[1..]) {
            (Some(name), [object, arguments @ ..]) => self.method_call(*object, name, arguments),
            (_, arguments) => self.static_escape(forms[0], arguments).unwrap_or_else(|| self.call(&forms)),
        }
    }

    pub(super) fn call(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let (&callee, arguments) = forms.split_first().ok_or_else(|| self.mismatch())?;
        match self.shape(callee) {
            ("attr", parts)
                if let [object, name] = parts[..]
                    && let Some(name) = self.word(name) =>
            {
                self.method_call(object, name, arguments)
            }
            _ => {
                let function = self.expand(callee)?;
                let mut call = self.call_with(Callee::Value(function), arguments)?;
                let mut held = Held::new();
                if self.is_unknown(callee)
                    && let Kind::Call(call) = &mut call.kind
                {
                    for argument in &mut call.arguments {
                        *argument = self.hold(&mut held, std::mem::replace(argument, self.none()));
                    }
                }
                Ok(self.holding(held, call))
            }
        }
    }

    /// Whether a form is a name that will have no value when it is read, which is after any arguments.
    /// Only outside a function can that be told.
    fn is_unknown(&self, form: Form<'v>) -> bool {
        let is_in = |name: &Identifier, dict: Dict| dict.get_str(self.cx, name.name()).is_some();
        !self.body.is_function
            && Identifier::of(self.cx, form.value).is_some_and(|name| {
                !is_in(&name, self.globals()) && !is_in(&name, builtins(self.cx)) && !self.scopes.has_declared(&name)
            })
    }

    pub(super) fn call_attr(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let [object, name, arguments @ ..] = forms else { return Err(self.mismatch()) };
        self.required_word(*name).and_then(|name| self.method_call(*object, name, arguments))
    }

    pub(super) fn call_builtin(&mut self, name: &str, arguments: &[Form<'v>]) -> Result<Node> {
        self.helper(name).and_then(|callee| self.call_with(Callee::Value(callee), arguments))
    }

    fn method_call(&mut self, object: Form<'v>, name: &str, arguments: &[Form<'v>]) -> Result<Node> {
        let callee = match self.shape(object) {
            ("super", operands) if operands.is_empty() && !self.has_keywords(arguments) => {
                Callee::Inherited(["__class__", "self"].map(|name| self.load(Identifier::new(name))), name.to_owned())
            }
            _ => Callee::Method(self.expand(object)?, name.to_owned()),
        };
        self.call_with(callee, arguments)
    }

    fn arguments(&mut self, mut forms: &[Form<'v>]) -> Result<Vec<Argument<'v>>> {
        let mut arguments = Vec::<Argument>::new();
        while let [first, rest @ ..] = forms {
            let (key, is_after_named) = (self.key(*first), arguments.last().is_some_and(|last| !last.is_positional()));
            let complaint = match (key, rest) {
                (Some(key), []) => format!("missing value for keyword parameter {key}"),
                (Some("*"), _) if is_after_named => "* args must come before keyword arguments".into(),
                (None, _) if is_after_named => "positional arguments must come before keywords".into(),
                _ => {
                    let at = usize::from(key.is_some());
                    arguments.push(Argument { key, value: self.expand(forms[at])? });
                    forms = &forms[at + 1..];
                    continue;
                }
            };
            return Err(self.refuse(&errors::PARAMETERS_ERROR, complaint));
        }
        Ok(arguments)
    }

    pub(super) fn call_with(&mut self, callee: Callee, forms: &[Form<'v>]) -> Result<Node> {
        let mut arguments = self.arguments(forms)?;
        let names: Vec<_> = arguments.iter().filter_map(|argument| argument.key).collect();
        let mut seen = foldhash::HashSet::default();
        let call = if names.iter().all(|&name| !matches!(name, "*" | "**") && seen.insert(name)) {
            let (arguments, names) = (arguments.into_iter().map(|argument| argument.value), names.into_iter());
            Call { callee, arguments: arguments.collect(), names: names.map(str::to_owned).collect(), spreads: false }
        } else {
            let named = arguments.split_off(arguments.partition_point(Argument::is_positional));
            let named = if named.is_empty() { self.none() } else { self.merged(named) };
            Call { callee, arguments: vec![self.joined(arguments), named], names: Vec::new(), spreads: true }
        };
        Ok(self.calling(Kind::Call(call.into())))
    }

    pub(super) fn plain_call(&mut self, callee: Node, arguments: Vec<Node>) -> Node {
        let call = Call { callee: Callee::Value(callee), arguments, names: Vec::new(), spreads: false };
        self.calling(Kind::Call(call.into()))
    }

    /// A list of positional arguments.
    fn joined(&mut self, mut arguments: Vec<Argument>) -> Node {
        let mut held = Held::new();
        self.hold_operands(&mut held, arguments.iter_mut().map(|argument| &mut argument.value));
        let list = self.spread_list(arguments.into_iter().map(Argument::into_part).collect());
        self.holding(held, list)
    }

    /// Evaluates all the operands of a container before it is made, if that can matter. So nothing is
    /// spread too early, and each resumption of a continuation among them fills a container of its own.
    pub(super) fn hold_operands<'n>(&mut self, held: &mut Held, operands: impl Iterator<Item = &'n mut Node>) {
        let operands: Vec<_> = operands.collect();
        if Effects::of(operands.iter().map(|operand| &**operand)).may_assign() {
            for operand in operands {
                *operand = self.hold(held, std::mem::replace(operand, self.none()));
            }
        }
    }

    /// A list of some values, and of the items of those that are marked.
    pub(super) fn spread_list(&mut self, mut parts: Vec<(Node, bool)>) -> Node {
        let later = parts.split_off(parts.iter().position(|&(_, spreads)| spreads).unwrap_or(parts.len()));
        let (list, mut held) =
            (self.gather(Instruction::BuildList, parts.into_iter().map(|(item, _)| item).collect()), Held::new());
        if later.is_empty() {
            return list;
        }
        let list = self.hold(&mut held, list);
        let add = |(value, spreads)| match spreads {
            true => self.apply_python(Helper::Extend, [list.clone(), value]),
            false => self.instruction(Instruction::Collect(0), [list.clone(), value]),
        };
        self.holding(held, self.sequence(later.into_iter().map(add).collect::<Vec<_>>()))
    }

    /// A dict of named arguments, in which a later one replaces an earlier one.
    fn merged(&mut self, mut arguments: Vec<Argument>) -> Node {
        let mut held = Held::new();
        self.hold_operands(&mut held, arguments.iter_mut().map(|argument| &mut argument.value));
        let dict = self.hold(&mut held, self.instruction(Instruction::BuildDict(0), []));
        let add = |Argument { key, value }| match key.filter(|&key| key != "**") {
            Some(key) => self.instruction(Instruction::CollectEntry(0), [dict.clone(), self.text(key), value]),
            None => self.apply_python(Helper::Update, [dict.clone(), value]),
        };
        self.holding(held, self.sequence(arguments.into_iter().map(add).collect::<Vec<_>>()))
    }

    pub(super) fn display(&mut self, forms: &[Form<'v>], is_tuple: bool) -> Result<Node> {
        if forms.iter().any(|&form| self.key(form).is_some_and(|key| key != "*")) {
            return self.call_builtin(if is_tuple { "#tuple" } else { "#list" }, forms);
        }
        let arguments = self.arguments(forms)?;
        Ok(match (is_tuple, self.has_keywords(forms)) {
            (true, false) => self.tuple(arguments.into_iter().map(|argument| argument.value).collect()),
            (true, true) => {
                let list = self.joined(arguments);
                self.apply_python(Helper::ListToTuple, [list])
            }
            (false, _) => self.spread_list(arguments.into_iter().map(Argument::into_part).collect()),
        })
    }

    pub(super) fn tuple(&self, items: Vec<Node>) -> Node {
        let atom = |item: &Node| match &item.kind {
            Kind::Constant(Constant::Tuple(_)) => None,
            Kind::Constant(constant) => Some(constant.clone()),
            _ => None,
        };
        match items.iter().map(atom).collect() {
            Some(atoms) => self.constant(Constant::Tuple(atoms)),
            None => self.gather(Instruction::BuildTuple, items),
        }
    }

    pub(super) fn dict(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let entry = |&form| Some(self.shape(form)).filter(|(head, parts)| *head == "#tuple" && parts.len() == 2);
        let entries: Option<Vec<_>> = forms.iter().map(entry).collect();
        let parts = entries.map(|entries| entries.into_iter().flat_map(|(_, parts)| parts).collect::<Vec<_>>());
        match parts.filter(|parts| !self.has_keywords(parts)) {
            Some(parts) => {
                self.expand_all(&parts).map(|parts| self.instruction(Instruction::BuildDict(forms.len() as u32), parts))
            }
            None => self.twin(forms),
        }
    }

    /// Gives none for a list in a variable, and otherwise the list.
    pub(super) fn list_append(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let [list, _] = self.exactly(forms)?;
        let append = self.operation::<2>(Operation::Instruction(Instruction::Collect(0)), forms)?;
        Ok(if self.word(list).is_some() { self.sequence([append, self.none()]) } else { append })
    }

    /// What `return` or `yield` makes of its arguments.
    pub(super) fn packed(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        match forms {
            _ if self.has_keywords(forms) => {
                let values = self.class(&VALUES);
                self.call_with(Callee::Value(values), forms)
            }
            [] | [_] => self.expand_or(forms.first(), Constant::None),
            _ => self.display(forms, true),
        }
    }
}
