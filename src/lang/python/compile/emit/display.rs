//! Tuple, list, set and dict displays.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{Constant, Instruction};
use ruff_python_ast::{DictItem, Expr};

use super::Emitter;
use crate::lang::python::compile::{Helper, fold};

/// The most items that a display piles up on the stack. It adds the others one by one.
const MAX_PILED: usize = 32;
/// From this many items on, CPython builds a set of constants in a way that shows in its order.
const MIN_CONSTANT_SET: usize = 3;

impl<'a> Emitter<'_, 'a> {
    pub(super) fn tuple(&mut self, items: &'a [Expr]) {
        if items.len() > MAX_PILED || items.iter().any(Expr::is_starred_expr) {
            return self.call_helper(Helper::ListToTuple, |this| this.list(items));
        }
        items.iter().for_each(|item| self.operand(item));
        self.emit(BuildTuple(items.len() as u32));
    }

    pub(super) fn list(&mut self, items: &'a [Expr]) {
        if items.len() > MAX_PILED
            && let Some(constants) = fold::tuple(items, self.text())
        {
            return self.call_helper(Helper::Extend, |this| {
                this.emit(BuildList(0));
                this.push(constants);
            });
        }
        self.collection(0, items, BuildList);
    }

    /// A set display. One that is only iterated over may be `frozen`.
    pub(super) fn set(&mut self, items: &'a [Expr], frozen: bool) {
        if items.len() >= MIN_CONSTANT_SET
            && let Some(constants) = fold::tuple(items, self.text())
        {
            return self.call_helper(Helper::ConstantSet, |this| {
                this.push(constants);
                this.push(Constant::Bool(frozen));
            });
        }
        self.collection(0, items, BuildSet);
    }

    /// Pushes a value that will only be iterated over.
    pub(super) fn iterable(&mut self, iterable: &'a Expr) {
        self.at(iterable);
        match iterable {
            Expr::List(list) if let Some(constants) = fold::tuple(&list.elts, self.text()) => self.push(constants),
            Expr::Set(set) => self.set(&set.elts, true),
            _ => self.expr(iterable),
        }
    }

    /// Builds a list or set of `pushed` values that are on the stack already, and then of `items`.
    pub(super) fn collection(&mut self, pushed: usize, items: &'a [Expr], build: fn(u32) -> Instruction) {
        let piled = items.iter().take(MAX_PILED).take_while(|item| !item.is_starred_expr()).count();
        items[..piled].iter().for_each(|item| self.operand(item));
        self.emit(build((pushed + piled) as u32));
        for item in &items[piled..] {
            if let Expr::Starred(starred) = item {
                self.operand(&starred.value);
                self.apply_helper(Helper::Extend, 2);
            } else {
                self.operand(item);
                self.emit(Collect(0));
            }
        }
    }

    pub(super) fn dict(&mut self, items: &'a [DictItem]) {
        let piled = items.iter().take(MAX_PILED / 2).take_while(|item| item.key.is_some()).count();
        items[..piled].iter().for_each(|item| self.dict_item(item));
        self.emit(BuildDict(piled as u32));
        for item in &items[piled..] {
            self.dict_item(item);
            if item.key.is_some() { self.emit(CollectEntry(0)) } else { self.apply_helper(Helper::Update, 2) }
        }
    }

    fn dict_item(&mut self, item: &'a DictItem) {
        item.key.iter().chain([&item.value]).for_each(|part| self.operand(part));
    }
}
