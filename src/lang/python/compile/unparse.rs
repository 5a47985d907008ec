//! Expressions as text, for annotations and messages.

use ruff_python_ast::{Expr, Operator};
use ruff_text_size::Ranged;

use super::descend;

/// What error messages call an expression of this kind.
pub(super) fn describe(expr: &Expr) -> &'static str {
    match expr {
        Expr::Attribute(_) => "attribute",
        Expr::Subscript(_) => "subscript",
        Expr::Starred(_) => "starred",
        Expr::Name(_) => "name",
        Expr::List(_) => "list",
        Expr::Tuple(_) => "tuple",
        Expr::Lambda(_) => "lambda",
        Expr::Call(_) => "function call",
        Expr::Generator(_) => "generator expression",
        Expr::Yield(_) | Expr::YieldFrom(_) => "yield expression",
        Expr::Await(_) => "await expression",
        Expr::ListComp(_) => "list comprehension",
        Expr::SetComp(_) => "set comprehension",
        Expr::DictComp(_) => "dict comprehension",
        Expr::Dict(_) => "dict literal",
        Expr::Set(_) => "set display",
        Expr::FString(_) => "f-string expression",
        Expr::TString(_) => "t-string expression",
        Expr::StringLiteral(_) | Expr::BytesLiteral(_) | Expr::NumberLiteral(_) => "literal",
        Expr::BooleanLiteral(literal) if literal.value => "True",
        Expr::BooleanLiteral(_) => "False",
        Expr::NoneLiteral(_) => "None",
        Expr::EllipsisLiteral(_) => "ellipsis",
        Expr::Compare(_) => "comparison",
        Expr::If(_) => "conditional expression",
        Expr::Named(_) => "named expression",
        _ => "expression",
    }
}

/// An annotation as a string. The forms that types take get standard spacing and quotes, and any
/// other is kept as it was written.
pub(super) fn annotation_text(expr: &Expr, source: &str) -> String {
    let mut writer = Writer { source, text: String::new() };
    writer.expr(expr);
    writer.text
}

fn is_primary(expr: &Expr) -> bool {
    expr.is_literal_expr() || matches!(expr, Expr::Name(_) | Expr::Attribute(_) | Expr::Subscript(_) | Expr::Call(_))
}

fn is_union(expr: &Expr) -> bool {
    matches!(expr, Expr::BinOp(binary) if binary.op == Operator::BitOr)
}

struct Writer<'a> {
    source: &'a str,
    text: String,
}

impl Writer<'_> {
    fn expr(&mut self, expr: &Expr) {
        descend(|| match expr {
            Expr::Subscript(subscript) if is_primary(&subscript.value) => {
                self.expr(&subscript.value);
                match &*subscript.slice {
                    Expr::Tuple(tuple) if tuple.len() > 1 => self.bracketed(&tuple.elts),
                    index => self.bracketed(std::slice::from_ref(index)),
                }
            }
            Expr::List(list) => self.bracketed(&list.elts),
            Expr::BinOp(union)
                if is_union(expr) && (is_primary(&union.left) || is_union(&union.left)) && is_primary(&union.right) =>
            {
                self.expr(&union.left);
                self.text.push_str(" | ");
                self.expr(&union.right);
            }
            Expr::StringLiteral(string)
                if !string.value.to_str().contains(|c: char| c.is_control() || "'\\".contains(c)) =>
            {
                self.text.extend(["'", string.value.to_str(), "'"]);
            }
            _ => self.text.push_str(&self.source[expr.range()]),
        });
    }

    fn bracketed(&mut self, items: &[Expr]) {
        self.text.push('[');
        for (index, item) in items.iter().enumerate() {
            self.text.push_str(if index == 0 { "" } else { ", " });
            self.expr(item);
        }
        self.text.push(']');
    }
}
