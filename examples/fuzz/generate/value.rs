//! Expressions, and single instructions on whatever the stack holds.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{self, Arguments, BinaryOp, CompareOp, NameId, Order, UnaryOp};

use super::{GLOBALS, Generator};
use crate::random::Random;

const SPECIAL_METHODS: &str = "__init__ __new__ __call__ __add__ __radd__ __lt__ __eq__ __hash__ __bool__ __len__ \
    __getitem__ __setitem__ __contains__ __iter__ __next__ __getattr__ __get__ __index__ __del__ __str__ __await__";

fn constant(random: &mut Random) -> bytecode::Constant {
    use bytecode::Constant::{self, *};
    let edges =
        [-1, 255, i32::MAX.into(), (1 << 47) - 1, -1 << 47, 1 << 47, i64::MAX.into(), i64::MIN.into(), i128::MAX];
    let floats = [0.0, -0.0, 0.5, -3.0, 1e308, f64::INFINITY, f64::NAN, f64::from_bits(u64::MAX)];
    match random.below(20) {
        0..8 => Constant::int(random.below(5)),
        8 | 9 => Constant::int(*random.pick(&edges)),
        10 | 11 => Constant::float(*random.pick(&floats)),
        12 | 13 => Constant::str(*random.pick(&["", "a", "b", "é𝒳", "10", "%s"])),
        14 => None,
        15 => Bool(random.one_in(2)),
        16 => {
            random.pick(&[Ellipsis, Bytes(b"ab".into()), FrozenSet(vec![Constant::int(1), Constant::str("a")])]).clone()
        }
        _ => Tuple((0..random.below(4)).map(|_| if random.one_in(2) { None } else { constant(random) }).collect()),
    }
}

impl Generator<'_> {
    pub(super) fn constant(&mut self) {
        self.code.push_constant(constant(self.random));
    }

    fn global(&mut self) -> NameId {
        self.code.name(GLOBALS[self.random.below(GLOBALS.len())])
    }

    fn attribute(&mut self) -> NameId {
        let known = self.random.pick_any(&self.shelf.names).filter(|_| !self.random.one_in(3));
        self.code.name(known.map_or(GLOBALS[self.random.below(GLOBALS.len())], String::as_str))
    }

    /// Pushes one value, and raises nothing but for an unbound variable.
    pub(super) fn operand(&mut self) {
        let load = match self.random.below(12) {
            0..4 => Some(LoadLocal(*self.random.pick(&self.locals))),
            4..6 => Some(LoadGlobal(self.global())),
            6 => self.random.pick_any(&self.cells).map(|&cell| *self.random.pick(&[LoadCell(cell), PushCell(cell)])),
            7 => self.random.pick_any(&self.functions).map(|&(function, _)| MakeFunction(function)),
            _ => None,
        };
        match load {
            Some(load) => self.emit_as_is(load),
            None => self.constant(),
        }
    }

    /// Pops one value, and often keeps it somewhere.
    pub(super) fn consume(&mut self) {
        let store = match self.random.below(12) {
            0..5 => StoreLocal(*self.random.pick(&self.locals)),
            5 => StoreGlobal(self.global()),
            6 => self.random.pick_any(&self.cells).map_or(Pop, |&cell| StoreCell(cell)),
            7 => Save,
            _ => Pop,
        };
        self.emit_as_is(store);
    }

    /// Pushes one value.
    pub(super) fn expression(&mut self) {
        let Some(budget) = self.budget.checked_sub(1) else { return self.operand() };
        self.budget = budget;
        self.above(1, |this| match this.random.below(16) {
            0..3 => this.call_function(),
            3 | 4 => this.call_native(),
            5 => {
                this.expression();
                let method = LoadMethod(this.attribute());
                this.emit(method);
                let (count, targets) = (this.random.count(), std::mem::take(&mut this.targets));
                let arguments = this.arguments(count);
                this.targets = targets;
                this.emit_as_is(CallMethod(arguments));
            }
            6 if this.shelf.builtins.iter().any(|name| name == "type") => this.instance(),
            12 | 13 => this.arithmetic(3),
            7 => this.statement(),
            8..12 => {
                this.expression();
                this.operand();
                let op = this.random.pick(&BinaryOp::ALL[..6]);
                let instruction = *this.random.pick(&[Binary(*op), InPlace(*op), Compare(CompareOp::Lt), GetItem]);
                this.emit(instruction);
            }
            _ => this.operation(),
        });
    }

    /// Pushes a number or a boolean, by way of the runs of sites that tier 2 fuses.
    fn arithmetic(&mut self, levels: u32) {
        let number = *self.random.pick(&self.numbers);
        match self.random.below(if levels == 0 { 3 } else { 10 }) {
            0 => self.code.push_constant(bytecode::Constant::int(self.random.below(9))),
            1 | 2 => self.emit_as_is(LoadLocal(number)),
            3 => {
                self.arithmetic(levels - 1);
                let keeps = [[Dup, StoreLocal(number)], [Not, Not], [Unary(UnaryOp::Neg), Unary(UnaryOp::Abs)]];
                self.random.pick(&keeps).iter().for_each(|&instruction| self.emit_as_is(instruction));
            }
            _ => {
                (0..2).for_each(|_| self.arithmetic(levels - 1));
                let (common, any) = (*self.random.pick(&BinaryOp::ALL[..4]), *self.random.pick(&BinaryOp::ALL));
                let choices =
                    [Binary(common), InPlace(common), Binary(any), Compare(*self.random.pick(&CompareOp::ALL))];
                let instruction = *self.random.pick(&choices);
                self.emit_as_is(instruction);
            }
        }
    }

    fn arguments(&mut self, count: u32) -> Arguments {
        self.above(count, |this| (0..count).for_each(|_| this.expression()));
        let named = GLOBALS[..count.min(2) as usize].iter().map(bytecode::Constant::str).collect();
        let names = (count > 0 && self.random.one_in(8)).then(|| self.code.constant(bytecode::Constant::Tuple(named)));
        Arguments { count, names }
    }

    fn call(&mut self, count: u32) {
        let arguments = self.arguments(count);
        self.emit(Call(arguments));
    }

    fn call_function(&mut self) {
        let known = self.random.pick_any(&self.functions).copied().filter(|_| !self.random.one_in(3));
        let (callee, count) = match known {
            Some((function, arity)) => (MakeFunction(function), arity),
            None => (LoadGlobal(self.global()), self.random.count()),
        };
        self.emit(callee);
        self.call(count);
    }

    fn call_native(&mut self) {
        let (helper, builtin) = (self.random.pick_any(&self.shelf.helpers), self.random.pick_any(&self.shelf.builtins));
        let callee = match helper.filter(|_| self.random.one_in(2)) {
            Some(helper) => Constant(self.code.constant(bytecode::Constant::Helper(helper.clone()))),
            None => LoadGlobal(self.code.name(builtin.map_or("print", String::as_str))),
        };
        self.emit(callee);
        let count = self.random.below(5) as u32;
        self.call(count);
    }

    /// With Python's `type`, makes an instance whose special methods are generated too.
    fn instance(&mut self) {
        let (maker, specials) = (self.code.name("type"), SPECIAL_METHODS.split_whitespace().collect::<Vec<_>>());
        self.emit(LoadGlobal(maker));
        self.code.push_constant(bytecode::Constant::str("C"));
        self.emit(BuildTuple(0));
        for (function, _) in self.functions.clone() {
            self.code.push_constant(bytecode::Constant::str(self.random.pick(&specials)));
            self.emit(MakeFunction(function));
        }
        self.emit(BuildDict(self.functions.len() as u32));
        self.emit(Call(Arguments::positional(3)));
        self.call(0);
    }

    /// Any instruction that falls through, on whatever operands there are.
    pub(super) fn operation(&mut self) {
        let (global, attribute, random) = (self.global(), self.attribute(), &mut *self.random);
        let (count, other, truth, local) =
            (random.count(), random.count(), random.one_in(2), *random.pick(&self.locals));
        let (order, op) = (*random.pick(&[Order::ValueFirst, Order::ValueLast]), *random.pick(&BinaryOp::ALL));
        let unary = *random.pick(&[UnaryOp::Neg, UnaryOp::Pos, UnaryOp::Invert, UnaryOp::Abs]);
        #[rustfmt::skip]
        let mut choices = vec![
            StoreLocal(local), DeleteLocal(local), ClearLocal(local), LoadLocal(local), StoreGlobal(global),
            Pop, Dup, Pick(count), Swap, Rotate(count), Unary(unary), Not, Binary(op), InPlace(op),
            Compare(*random.pick(&CompareOp::ALL)), Is(truth), Contains(truth),
            GetAttr(attribute), SetAttr(attribute, order), DeleteAttr(attribute), GetItem, SetItem(order), DeleteItem,
            Slice, BuildSlice, BuildList(count), BuildList(other), BuildTuple(count), BuildTuple(2), BuildDict(count),
            BuildString(count), Format, FormatWith, Collect(count), CollectEntry(count), Unpack(count), Unpack(2),
            UnpackStar(count, other), Spread(count), Iter, Call(Arguments::positional(count)), CallSpread, MatchException,
            *random.pick(&[BuildSet(count), DeleteGlobal(global), LeavePrompt, EnterMark, LeaveMark]),
        ];
        choices.extend(random.pick_any(&self.own_cells).map(|&cell| FreshCell(cell)));
        choices.extend(random.pick_any(&self.cells).map(|&cell| DeleteCell(cell)));
        choices.extend(random.pick_any(&self.functions).map(|&(function, _)| MakeFunctionWithDefaults(function)));
        choices.extend(self.can_yield.then_some(Yield));
        choices.push(LoadSuperMethod(attribute));
        let instruction = *random.pick(&choices);
        self.emit(instruction);
        if let LoadSuperMethod(_) = instruction {
            self.emit_as_is(CallMethod(Arguments::positional(0)));
        }
    }
}
