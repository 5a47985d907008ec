//! The built-in forms: their names, what they take, and what expands them.

use heddle::bytecode::{BinaryOp::*, CompareOp::*, Instruction as Code, Order, UnaryOp};
use heddle::{Result, Value};

use super::super::tree::{Node, Operation};
use super::Expander;
use super::form::{Form, Piece, round};
use crate::lang::koskari::data::{CAR, CDR};
use crate::lang::koskari::macros;

pub(super) type Special<'a, 'v> = fn(&mut Expander<'a, 'v>, &[Form<'v>]) -> Result<Node>;

pub(super) enum Handler<'a, 'v> {
    Special(Special<'a, 'v>),
    Macro(fn(&mut Expander<'a, 'v>, &[Form<'v>]) -> Result<Piece<'v>>),
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub name: &'static str,
    operands: &'static str,
}

impl Entry {
    pub fn usage(self) -> String {
        format!("({})", [self.name, self.operands].join(" ").trim_end())
    }
}

/// The forms that are newer than the release, so that a program may use their names for its own.
pub(super) const LATER_SPELLINGS: &[&str] =
    &["abort", "abort-at", "build-class", "def", "reset-at", "shift-at", "syntax", "var"];

macro_rules! forms {
    ($($($name:literal)|+, $operands:literal => $kind:ident($handler:expr);)*) => {
        const NAMES: &[&str] = &[$($($name),+),*];

        pub(super) fn find<'a, 'v>(name: &str) -> Option<(Entry, Handler<'a, 'v>)> {
            let (operands, handler) = match name {
                $($($name)|+ => ($operands, Handler::$kind($handler)),)*
                _ => return None,
            };
            Some((Entry { name: NAMES.iter().find(|own| **own == name)?, operands }, handler))
        }
    };
}

/// The names of all the built-in forms.
pub fn form_names() -> impl Iterator<Item = &'static str> {
    NAMES.iter().copied().chain(macros::FORMS.iter().map(|(name, _)| *name))
}

/// How a built-in form is written.
pub fn form_usage(name: &str) -> Option<String> {
    let rewritten = || macros::FORMS.iter().any(|(own, _)| *own == name).then(|| format!("({name} …)"));
    find(name).map(|(entry, _)| entry.usage()).or_else(rewritten)
}

forms! {
    "define" | "def", "NAME [:: TYPE] [VALUE | FORMALS BODY…]" => Special(|e, a| e.define(a, false));
    "define-global", "NAME [:: TYPE] [VALUE | FORMALS BODY…]" => Special(|e, a| e.define(a, true));
    "define-values", "PATTERN VALUE" => Special(|e, a| e.store_values(a, true));
    "var", "NAME [VALUE]" => Macro(Expander::var);
    "local", "NAME [VALUE]" => Macro(|e, a| e.renamed("define", 1..=2, a));
    "global", "NAME [VALUE]" => Macro(Expander::global);
    "let", "[NAME] [[NAME VALUE]…] BODY…" => Special(Expander::let_form);
    "let*", "[[NAME VALUE]…] BODY…" => Macro(Expander::let_star);
    "letrec", "[[NAME VALUE]…] BODY…" => Macro(Expander::letrec);
    "let-values", "[PATTERN VALUE] BODY…" => Macro(Expander::let_values);
    "flet", "[[NAME FORMALS BODY…]…] BODY…" => Macro(|e, a| e.local_functions("let", a));
    "labels", "[[NAME FORMALS BODY…]…] BODY…" => Macro(|e, a| e.local_functions("letrec", a));
    "globals", "" => Special(|e, a| e.namespace_of(a, false));
    "locals", "" => Special(|e, a| e.namespace_of(a, true));

    "set!", "PLACE VALUE" => Macro(Expander::set);
    "setq", "NAME VALUE" => Special(Expander::setq);
    "setq-values", "PATTERN VALUE" => Special(|e, a| e.store_values(a, false));
    "incr!", "PLACE [AMOUNT]" => Macro(|e, a| e.step("+", a));
    "decr!", "PLACE [AMOUNT]" => Macro(|e, a| e.step("-", a));
    "inplace", "OPERATOR PLACE VALUE" => Special(Expander::inplace);
    "inplace-attr", "OPERATOR OBJECT NAME VALUE…" => Special(|e, a| e.inplace_part(a, true));
    "inplace-item", "OPERATOR OBJECT KEY VALUE…" => Special(|e, a| e.inplace_part(a, false));
    "default!", "PLACE VALUE" => Macro(Expander::default);
    "del!", "PLACE" => Macro(|e, a| e.by_place(["delq", "del-attr", "del-item"], a));
    "take!", "PLACE" => Macro(|e, a| e.by_place(["takeq", "take-attr", "take-item"], a));
    "delq", "NAME" => Special(|e, a| e.empty_name(a, false));
    "takeq", "NAME" => Special(|e, a| e.empty_name(a, true));
    "unassigned?", "PLACE" => Macro(|e, a| e.exactly(a).map(|[place]| round!["not", round!["ref", place]]));

    "ref", "PLACE" => Macro(Expander::reference);
    "refq", "NAME" => Special(Expander::refq);
    "ref-attr", "OBJECT NAME" => Special(Expander::ref_attr);
    "ref-item", "OBJECT KEY" => Special(|e, a| e.helper_call::<2>("ref_item", a));
    "deref", "REF" => Special(Expander::deref);
    "bind!", "NAME PLACE" => Macro(Expander::bind);
    "bindq", "NAME REF" => Special(Expander::bindq);
    "define-environ", "NAME [DEFAULT]" => Macro(Expander::define_environ);
    "define-parameter", "NAME [DEFAULT]" => Macro(Expander::define_parameter);

    "attr", "OBJECT NAME" => Special(|e, a| e.attribute::<2>(Operation::GetAttr, a));
    "set-attr", "OBJECT NAME VALUE" => Special(|e, a| e.attribute::<3>(Operation::SetAttr, a));
    "del-attr", "OBJECT NAME" => Special(|e, a| e.attribute::<2>(Operation::DeleteAttr, a));
    "take-attr", "OBJECT NAME" => Special(|e, a| e.take_part(a, true));
    "item", "OBJECT KEY" => Special(|e, a| e.primitive(Code::GetItem, a));
    "set-item", "OBJECT KEY VALUE" => Special(|e, a| e.primitive(Code::SetItem(Order::ValueLast), a));
    "del-item", "OBJECT KEY" => Special(|e, a| e.primitive(Code::DeleteItem, a));
    "take-item", "OBJECT KEY" => Special(|e, a| e.take_part(a, false));
    "attr*", "OBJECT NAME…" => Macro(|e, a| e.chained("attr", a));
    "item*", "OBJECT KEY…" => Macro(|e, a| e.chained("item", a));
    "slice", "[START [STOP [STEP]]]" => Special(|e, a| e.slice(None, a));
    "item-slice", "OBJECT [START [STOP [STEP]]]" => Special(Expander::item_slice);

    "lambda", "[NAME] [:: TYPE] FORMALS BODY…" => Special(Expander::lambda);
    "function", "NAME [:: TYPE] FORMALS BODY…" => Special(Expander::named_function);
    "gensym-thunk", "BODY…" => Macro(Expander::thunk);
    "function-compose", "FUNCTION…" => Macro(Expander::compose);
    "call", "CALLEE ARGUMENT…" => Special(Expander::call);
    "call-attr", "OBJECT NAME ARGUMENT…" => Special(Expander::call_attr);
    "return", "VALUE…" => Special(Expander::return_form);
    "decorate", "[DECORATOR…] FORM" => Macro(Expander::decorate);
    "decorate-subject", "DECORATOR FORM" => Macro(Expander::decorate_subject);
    "define-coroutine", "NAME FORMALS BODY…" => Macro(Expander::define_wrapped);
    "define-demanding", "NAME FORMALS BODY…" => Macro(Expander::define_wrapped);

    "begin", "FORM…" => Special(Expander::begin);
    "pass", "" => Macro(|e, a| e.renamed("begin", 0..=0, a));
    "cond", "[TEST BODY…]… [else: BODY…]" => Special(Expander::cond);
    "if", "TEST THEN [ELSE]" => Macro(Expander::if_form);
    "?", "TEST [THEN [ELSE]]" => Macro(Expander::ternary);
    "when", "TEST BODY…" => Macro(|e, a| e.guarded(true, a));
    "unless", "TEST BODY…" => Macro(|e, a| e.guarded(false, a));
    "and", "FORM…" => Special(|e, a| e.expand_all(a).map(|operands| e.until(false, operands)));
    "or", "FORM…" => Special(|e, a| e.expand_all(a).map(|operands| e.until(true, operands)));
    "switch", "VALUE [[KEY…] BODY…]… [else: BODY…]" => Special(Expander::switch);
    "match", "VALUE [[PATTERN] BODY…]… [else: BODY…]" => Special(Expander::match_form);
    "assert", "TEST [MESSAGE]" => Macro(Expander::assert);

    "while", "TEST BODY… [else: BODY…]" => Special(Expander::while_loop);
    "for-each", "[PATTERN ITEMS] BODY… [else: BODY…]" => Special(Expander::for_each);
    "break", "[VALUE]" => Special(|e, a| e.loop_exit(a, true));
    "continue", "[VALUE]" => Special(|e, a| e.loop_exit(a, false));
    "iter", "ITEMS" => Special(|e, a| e.operation::<1>(Operation::Iterate, a));
    "next", "ITERATOR [DEFAULT]" => Special(Expander::next);
    "each", "[PATTERN ITEMS] [when: TEST] BODY…" => Macro(Expander::each);
    "list-each", "[PATTERN ITEMS] [when: TEST] BODY…" => Macro(Expander::list_each);
    "dict-each", "[PATTERN ITEMS] [when: TEST] BODY… | key: KEY value: VALUE" => Macro(Expander::dict_each);

    "+", "VALUE…" => Special(|e, a| e.signed(UnaryOp::Pos, Add, a));
    "-", "VALUE…" => Special(|e, a| e.signed(UnaryOp::Neg, Sub, a));
    "*" | "/" | "//" | "@" | "&" | "|" | "^", "A B…" => Special(Expander::arithmetic);
    "**", "BASE EXPONENT [MODULUS]" => Special(Expander::power);
    "%", "A B" => Special(|e, a| e.primitive(Code::Binary(Mod), a));
    "<<", "A B" => Special(|e, a| e.primitive(Code::Binary(Shl), a));
    ">>", "A B" => Special(|e, a| e.primitive(Code::Binary(Shr), a));
    "divmod", "A B" => Special(|e, a| e.primitive(Code::Binary(DivMod), a));
    "~", "A" => Special(|e, a| e.primitive(Code::Unary(UnaryOp::Invert), a));
    "==" | "equal?", "A B…" => Special(|e, a| e.comparison(Eq, a));
    "!=" | "not-equal?", "A B…" => Special(|e, a| e.comparison(Ne, a));
    "<" | "lt?", "A B…" => Special(|e, a| e.comparison(Lt, a));
    "<=" | "le?", "A B…" => Special(|e, a| e.comparison(Le, a));
    ">" | "gt?", "A B…" => Special(|e, a| e.comparison(Gt, a));
    ">=" | "ge?", "A B…" => Special(|e, a| e.comparison(Ge, a));
    "is" | "is?", "A B" => Special(|e, a| e.primitive(Code::Is(true), a));
    "is-not" | "is-not?", "A B" => Special(|e, a| e.primitive(Code::Is(false), a));
    "in" | "in?", "ITEM CONTAINER" => Special(|e, a| e.primitive(Code::Contains(true), a));
    "not-in" | "not-in?", "ITEM CONTAINER" => Special(|e, a| e.primitive(Code::Contains(false), a));
    "has?", "CONTAINER ITEM" => Macro(|e, a| e.exactly(a).map(|[container, item]| round!["in", item, container]));
    "not", "VALUE" => Special(|e, a| e.primitive(Code::Not, a));
    "truth", "VALUE" => Special(|e, a| e.primitive(Code::Not, a).map(|not| e.instruction(Code::Not, [not])));
    "bool", "VALUE" => Macro(|e, a| e.renamed("truth", 1..=1, a));
    "None?", "VALUE" => Macro(|e, a| e.exactly(a).map(|[value]| round!["is", value, Value::NONE]));
    "instance?", "VALUE CLASS…" => Special(|e, a| e.class_test("isinstance", a));
    "subclass?", "CLASS BASE…" => Special(|e, a| e.class_test("issubclass", a));

    "len" | "type" | "dir" | "vars" | "repr", "VALUE" => Special(|e, a| e.helper_call::<1>(e.head(), a));
    "format", "VALUE [SPECIFICATION]" => Special(Expander::format);
    "str", "[VALUE]" => Special(|e, a| if a.len() < 2 { e.concatenation(a) } else { e.twin(a) });
    "#str", "VALUE…" => Special(Expander::concatenation);
    "#list", "VALUE…" => Special(|e, a| e.display(a, false));
    "#tuple", "VALUE…" => Special(|e, a| e.display(a, true));
    "#dict", "#(KEY VALUE)…" => Special(Expander::dict);
    "#list-append", "LIST VALUE" => Special(Expander::list_append);

    "cons", "VALUE… TAIL" => Special(|e, a| e.cons(a, false, true));
    "bracket-cons", "VALUE… TAIL" => Special(|e, a| e.cons(a, true, true));
    "build-proper", "VALUE…" => Special(|e, a| e.cons(a, false, false));
    "bracket-proper", "VALUE…" => Special(|e, a| e.cons(a, true, false));
    "car", "PAIR" => Special(|e, a| e.operation::<1>(Operation::Half(CAR), a));
    "cdr", "PAIR" => Special(|e, a| e.operation::<1>(Operation::Half(CDR), a));
    "cadr" | "caddr" | "cadddr" | "caddddr" | "cddr" | "cdddr" | "cddddr", "PAIR" => Macro(Expander::pair_path);
    "nil?", "VALUE" => Special(Expander::is_nil);

    "build-class", "NAME [BASE… [meta: CLASS]] BODY…" => Special(Expander::build_class);
    "class", "NAME [BASE… [meta: CLASS]] BODY…" => Special(Expander::class_form);
    "define-class" | "define-dataclass", "NAME [BASE…] BODY…" => Macro(Expander::define_wrapped);
    "create-instance-check", "NAME" => Macro(Expander::instance_check);
    "super", "[CLASS OBJECT]" => Macro(Expander::super_form);

    "try", "BODY [[NAME CLASSES] BODY…]… [else: BODY…] [finally: BODY…]" => Special(Expander::try_form);
    "raise", "[EXCEPTION]" => Special(Expander::raise_form);
    "load-exception", "" => Special(|e, a| e.helper_call::<0>("handled_exception", a));
    "check-exception", "CLASS…" => Special(|e, a| e.expand_all(a).and_then(|all| e.apply("is_handling", all)));
    "clear-exception", "" => Macro(|e, a| e.renamed("pass", 0..=0, a));
    "with", "[[NAME] MANAGER] BODY…" => Special(|e, a| e.with(a, false));
    "dyn-with", "[[NAME] MANAGER] BODY…" => Special(|e, a| e.with(a, true));
    "dyn-wind", "[BEFORE] BODY AFTER" => Special(Expander::wind);
    "parameterize", "[[NAME VALUE]…] BODY…" => Special(Expander::parameterize);
    "parameter", "NAME [DEFAULT]" => Special(Expander::parameter);
    "parameterq", "NAME [DEFAULT]" => Macro(|e, a| e.renamed("parameter", 1..=2, a));

    "yield", "VALUE…" => Special(Expander::yield_form);
    "yield-from", "ITEMS" => Special(Expander::yield_from);
    "await", "[AWAITABLE]" => Special(Expander::await_form);
    "reset", "BODY…" => Special(|e, a| e.untagged(Expander::reset, a));
    "shift", "NAME BODY…" => Special(|e, a| e.untagged(Expander::shift, a));
    "abort", "VALUE…" => Special(|e, a| e.untagged(Expander::abort, a));
    "reset-at", "TAG BODY…" => Special(Expander::reset);
    "shift-at", "TAG NAME BODY…" => Special(Expander::shift);
    "abort-at", "TAG VALUE…" => Special(Expander::abort);
    "call/cc", "FUNCTION" => Special(Expander::call_cc);
    "let/cc", "NAME BODY…" => Special(Expander::let_cc);
    "capture/cc", "NAME BODY…" => Special(Expander::capture_cc);

    "quote", "FORM" => Special(|e, a| e.quotation(a, false, false));
    "quote-syntax", "FORM" => Special(|e, a| e.quotation(a, false, true));
    "quasiquote", "FORM" => Special(|e, a| e.quotation(a, true, false));
    "quasiquote-syntax", "FORM" => Special(|e, a| e.quotation(a, true, true));
    "unquote" | "unquote-splicing", "FORM" => Special(Expander::stray_unquote);
    "datum", "VALUE [POSITION]" => Macro(|e, a| e.datum(a, false));
    "datumq", "FORM [POSITION]" => Macro(|e, a| e.datum(a, true));
    "define-syntax" | "syntax", "NAME [DOC] RULES" => Special(Expander::define_syntax);
    "extend-syntax", "NAME [DOC] RULES" => Special(Expander::extend_syntax);
    "let-syntax", "NAME RULES BODY…" => Special(Expander::let_syntax);
    "inline-macro", "BODY…" => Macro(Expander::inline_macro);
    "bare-control-word", "WORD" => Macro(|e, a| e.exactly(a).map(|[word]| round![word]));
    "evaluate", "FORM [NAMESPACE]" => Macro(|e, a| e.in_namespace("evaluate", "locals", false, a));
    "compileq", "FORM [NAMESPACE]" => Macro(|e, a| e.in_namespace("compile", "locals", true, a));
    "macroexpand" | "macroexpand-1", "FORM [NAMESPACE]" => Macro(|e, a| e.in_namespace(e.head(), "globals", false, a));
    "macroexpandq", "FORM [NAMESPACE]" => Macro(|e, a| e.in_namespace("macroexpand", "globals", true, a));
    "macroexpandq-1", "FORM [NAMESPACE]" => Macro(|e, a| e.in_namespace("macroexpand-1", "globals", true, a));
    "bytecode" | "special-rules" | "special-match" | "get-compiler", "…" => Special(Expander::unsupported);

    "import", "MODULE | [MODULE as: NAME]" => Special(Expander::import);
    "import-from", "MODULE MEMBER…" => Special(Expander::import_from);
    "import-all-from", "MODULE" => Special(Expander::import_all);
    "use", "MODULE [FEATURE…]" => Special(Expander::use_features);
    "declare-exports", "NAME…" => Macro(Expander::declare_exports);
    "when-main", "BODY…" => Macro(|e, a| {
        Ok(round!["when", round!["equal?", "__name__", *e.cx.str("__main__")], round!["begin", a]])
    });
}
