//! Places: the names, attributes and items that forms read, assign, update, empty and refer to.

use heddle::bytecode::{BinaryOp, Instruction, Order};
use heddle::*;

use super::super::scope::Access;
use super::super::tree::{Effects, Kind, Node, Operation};
use super::Expander;
use super::build::Held;
use super::form::{Form, Piece, round, square};
use super::operators::binary_operator;
use super::patterns::INSIDE;
use crate::lang::koskari::data::symbol;

/// An attribute or an item, whose operands can be used more than once.
struct Part {
    operands: Vec<Node>,
    attribute: Option<String>,
}

impl<'v> Expander<'_, 'v> {
    /// `OBJECT NAME`, and any further operands.
    pub(super) fn attribute<const N: usize>(
        &mut self,
        operation: fn(String) -> Operation,
        forms: &[Form<'v>],
    ) -> Result<Node> {
        let forms: [_; N] = self.exactly(forms)?;
        let name = self.required_word(forms[1])?.to_owned();
        let (operation, operands) = (operation(name), self.expand_all(&[&forms[..1], &forms[2..]].concat())?);
        Ok(match (&operation, &operands[0].kind) {
            (Operation::GetAttr(name), &Kind::Load(variable)) if name == INSIDE => {
                self.open_capture(variable, self.operate(operation, operands))
            }
            _ => self.operate(operation, operands),
        })
    }

    pub(super) fn ref_attr(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let [object, name] = self.exactly(forms)?;
        let (name, object) = (self.required_word(name)?, self.expand(object)?);
        self.apply("ref_attribute", [object, self.text(name)])
    }

    pub(super) fn deref(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let [reference] = self.exactly(forms)?;
        self.expand(reference).and_then(|reference| self.run("ref_get", [reference]))
    }

    fn part(&mut self, held: &mut Held, object: Form<'v>, key: Form<'v>, is_attribute: bool) -> Result<Part> {
        let attribute = is_attribute.then(|| self.required_word(key).map(str::to_owned)).transpose()?;
        let operands = self.expand_all(&[object, key][..if is_attribute { 1 } else { 2 }])?;
        Ok(Part {
            operands: operands.into_iter().map(|operand| self.hold_unless_name(held, operand)).collect(),
            attribute,
        })
    }

    fn access(&self, part: &Part, attribute: fn(String) -> Operation, item: Instruction, value: Option<Node>) -> Node {
        let operation = part.attribute.clone().map_or(Operation::Instruction(item), attribute);
        self.operate(operation, part.operands.iter().cloned().chain(value).collect::<Vec<_>>())
    }

    pub(super) fn take_part(&mut self, forms: &[Form<'v>], is_attribute: bool) -> Result<Node> {
        let ([object, key], mut held) = (self.exactly(forms)?, Held::new());
        let part = self.part(&mut held, object, key, is_attribute)?;
        let taken = self.hold(&mut held, self.access(&part, Operation::GetAttr, Instruction::GetItem, None));
        let removal = self.access(&part, Operation::DeleteAttr, Instruction::DeleteItem, None);
        Ok(self.holding(held, self.sequence([removal, taken])))
    }

    /// The place is read after the values have been evaluated.
    fn updated(&mut self, held: &mut Held, operator: Form<'v>, old: Node, values: &[Form<'v>]) -> Result<Node> {
        let op = self.word(operator).and_then(binary_operator);
        let op: BinaryOp = op.ok_or_else(|| self.refuse_part(operator, "unknown inplace operator"))?;
        let mut values = self.expand_all(values)?;
        if Effects::of(&values).may_assign() {
            values = values.into_iter().map(|value| self.hold(held, value)).collect();
        }
        Ok(self.node(Kind::Fold(Instruction::InPlace(op), [old].into_iter().chain(values).collect())))
    }

    pub(super) fn inplace(&mut self, forms: &[Form<'v>]) -> Result<Node> {
        let ([operator, place, value], mut held) = (self.exactly(forms)?, Held::new());
        let (head, parts) = self.shape(place);
        if let ("attr" | "item", &[object, key]) = (head, &parts[..]) {
            return self.inplace_part(&[operator, object, key, value], head == "attr");
        }
        let target = self.mention(place, Access::Write)?;
        let updated = self.updated(&mut held, operator, Node::new(Kind::Load(target), place.span), &[value])?;
        Ok(self.holding(held, self.store(target, updated)))
    }

    pub(super) fn inplace_part(&mut self, forms: &[Form<'v>], is_attribute: bool) -> Result<Node> {
        let &[operator, object, key, _, ..] = forms else { return Err(self.mismatch()) };
        let mut held = Held::new();
        let part = self.part(&mut held, object, key, is_attribute)?;
        let old = self.access(&part, Operation::GetAttr, Instruction::GetItem, None);
        let new = self.updated(&mut held, operator, old, &forms[3..])?;
        Ok(self
            .holding(held, self.access(&part, Operation::SetAttr, Instruction::SetItem(Order::ValueLast), Some(new))))
    }

    pub(super) fn step(&mut self, operator: &'v str, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        match *forms {
            [place] => Ok(round!["inplace", operator, place, Value::int(1)]),
            [place, amount] => Ok(round!["inplace", operator, place, amount]),
            _ => Err(self.mismatch()),
        }
    }

    /// Chooses among the forms for a name, an attribute and an item.
    fn for_place(&self, [name, attribute, item]: [&'v str; 3], place: Form<'v>, more: &[Form<'v>]) -> Piece<'v> {
        match self.shape(place) {
            ("attr", parts) => round![attribute, &parts[..], more],
            ("item", parts) => round![item, &parts[..], more],
            _ => round![name, place, more],
        }
    }

    pub(super) fn by_place(&mut self, heads: [&'v str; 3], forms: &[Form<'v>]) -> Result<Piece<'v>> {
        self.exactly(forms).map(|[place]| self.for_place(heads, place, &[]))
    }

    pub(super) fn set(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let [place, value] = self.exactly(forms)?;
        let ((head, parts), (operator, operands)) = (self.shape(place), self.shape(value));
        Ok(match (head, &parts[..], &operands[..]) {
            ("values", ..) => round!["setq-values", square![&parts[..]], value],
            ("deref", &[reference], _) => round![self.builtin("ref_store")?, reference, value],
            (_, &[pair], _) if let Some((half, pair)) = pair_path(head, pair) => {
                round![if half == "car" { "set-car" } else { "set-cdr" }, pair, value]
            }
            (.., &[left, right])
                if binary_operator(operator).is_some() && self.cx.same_or_equal(place.value, left.value)? =>
            {
                round!["inplace", operator, place, right]
            }
            _ => self.for_place(["setq", "set-attr", "set-item"], place, &[value]),
        })
    }

    pub(super) fn pair_path(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let [pair] = self.exactly(forms)?;
        pair_path(self.head(), pair).map(|(half, pair)| round![half, pair]).ok_or_else(|| self.mismatch())
    }

    pub(super) fn default(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let [place, value] = self.exactly(forms)?;
        Ok(round!["unless", round!["and", round!["ref", place], place], round!["set!", place, value]])
    }

    /// A ref to an attribute or an item, or one that is made of other things. Messages call it by `name`.
    fn described_ref(&mut self, name: Piece<'v>, place: Form<'v>) -> Result<Option<Piece<'v>>> {
        let ((head, parts), name) = (self.shape(place), round!["quote", name]);
        Ok(Some(match (head, &parts[..]) {
            ("attr" | "item", _) => self.for_place(["refq", "ref-attr", "ref-item"], place, &[]),
            ("constant", parts @ [_]) => round!["ConstantRef", name, parts],
            ("memoized", parts @ [_]) => round!["MemoizedRef", name, parts],
            ("dynamic", parts) => round!["DynamicRef", name, parts],
            ("environ", [key, default @ ..]) if default.len() < 2 => {
                round!["environ-ref", round!["quote", key], default]
            }
            ("parameter", [own, default @ ..]) if default.len() < 2 => {
                round!["ParamRef", round!["quote", own], default]
            }
            _ => return Ok(None),
        }))
    }

    pub(super) fn reference(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let [place] = self.exactly(forms)?;
        let name = symbol(self.cx, format!("<{}>", self.shape(place).0));
        Ok(self.described_ref(name.into(), place)?.unwrap_or_else(|| round!["refq", place]))
    }

    pub(super) fn bind(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let [name, place] = self.exactly(forms)?;
        Ok(round!["bindq", name, self.described_ref(name.into(), place)?.unwrap_or(place.into())])
    }

    pub(super) fn define_environ(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let ([name] | [name, _]) = *forms else { return Err(self.mismatch()) };
        let key = self.required_word(name)?;
        Ok(round!["bind!", name, round!["environ", *self.cx.str(key), &forms[1..]]])
    }

    pub(super) fn define_parameter(&mut self, forms: &[Form<'v>]) -> Result<Piece<'v>> {
        let ([name] | [name, _]) = *forms else { return Err(self.mismatch()) };
        let reference = round!["ParamRef", round!["quote", name], &forms[1..]];
        Ok(round!["begin", round!["define", name], round!["bindq", name, reference]])
    }
}

/// The last step of an accessor such as `caddr`, and the pair that it is taken from.
fn pair_path<'v>(accessor: &str, pair: Form<'v>) -> Option<(&'v str, Piece<'v>)> {
    let (last, earlier) = accessor.strip_prefix('c')?.strip_suffix('r')?.split_at_checked(1)?;
    let half = [("a", "car"), ("d", "cdr")].into_iter().find(|(letter, _)| *letter == last)?.1;
    earlier
        .bytes()
        .try_fold(Piece::from(pair), |pair, step| (step == b'd').then(|| round!["cdr", pair]))
        .map(|pair| (half, pair))
}
