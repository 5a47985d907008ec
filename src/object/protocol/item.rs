//! Subscripts and membership.

use std::ops::ControlFlow;

use super::operator::is_primitive;
use crate::object::*;

impl<'v> Context<'v> {
    /// Starts `container[key]`.
    pub fn start_get_item(&mut self, container: Value, key: Value) -> Result<Step<'v>> {
        if let Some(dict) = Dict::exact(self.stand_in(container, Special::GetItem)) {
            let step = match dict.get(self, key)? {
                None => self.start_special(container, Special::Missing, &[key])?,
                found => found.map(Step::done),
            };
            return step.ok_or_else(|| self.key_error(key));
        } else if is_primitive(container)
            && let Some(item) = self.primitive_get_item(container, key)?
        {
            return Ok(Step::done(item));
        } else if let Some(step) = self.start_special(container, Special::GetItem, &[key])? {
            return Ok(step);
        }
        let Some(class) = Class::exact(container) else {
            return Err(self.type_error(format!("'{}' object is not subscriptable", self.type_name(container))));
        };
        // As a member of `type`, the method would be found for every class.
        if class.definition(self) == Some(&classes::TYPE)
            && let Some(subscript) = (self.language.helper)(Special::ClassGetItem.text())
        {
            return self.start_call(*Native::new(self, subscript, Value::NONE), Args::new(&[container, key]));
        }
        match self.find_attr(container, self.special(Special::ClassGetItem))?.and_then(Value::some) {
            Some(method) => self.start_call(method, Args::new(&[key])),
            None => Err(self.type_error(format!("type '{}' is not subscriptable", class.name(self)))),
        }
    }

    /// `container[key]`.
    pub fn get_item(&mut self, container: Value, key: Value) -> Result<Value<'v>> {
        let step = self.start_get_item(container, key)?;
        self.finish(step)
    }

    /// Starts `container[start:stop:step]`.
    pub fn start_slice(&mut self, container: Value, bounds: [Value; 3]) -> Result<Step<'v>> {
        match if is_primitive(container) { self.primitive_slice(container, bounds)? } else { None } {
            Some(part) => Ok(Step::done(part)),
            None => self.start_get_item(container, *Slice::create(self, &bounds)),
        }
    }

    /// Starts `container[key] = value`, or `del container[key]`. The result means nothing.
    pub fn start_set_item(&mut self, container: Value, key: Value, value: Option<Value>) -> Result<Step<'v>> {
        let special = if value.is_some() { Special::SetItem } else { Special::DelItem };
        let (step, refusal) = match (Dict::exact(self.stand_in(container, special)), value) {
            (Some(dict), Some(value)) => return dict.insert(self, key, value).into_step(self),
            (Some(dict), None) => return dict.remove(self, key)?.map(Step::done).ok_or_else(|| self.key_error(key)),
            (None, Some(value)) => {
                (self.start_special(container, Special::SetItem, &[key, value])?, "does not support item assignment")
            }
            (None, None) => (self.start_special(container, Special::DelItem, &[key])?, "doesn't support item deletion"),
        };
        step.ok_or_else(|| self.type_error(format!("'{}' object {refusal}", self.type_name(container))))
    }

    /// `container[key] = value`, or `del container[key]`.
    pub fn set_item(&mut self, container: Value, key: Value, value: Option<Value>) -> Result<()> {
        let step = self.start_set_item(container, key, value)?;
        self.finish(step).map(drop)
    }

    /// Starts `item in container`, which gives a boolean.
    pub fn start_contains(&mut self, container: Value, item: Value) -> Result<Step<'v>> {
        if let Some(dict) = Dict::exact(self.stand_in(container, Special::Contains)) {
            return dict.get(self, item)?.is_some().into_step(self);
        } else if let Some(set) = Set::exact(container).filter(|_| Set::of(item).is_none()) {
            return set.contains(self, item).into_step(self);
        } else if is_primitive(container)
            && let Some(found) = self.primitive_contains(container, item)?
        {
            return found.into_step(self);
        }
        let class = |cx: &Self| cx.type_name(container);
        match self.lookup_special(container, Special::Contains) {
            Some(method) if method.is_none() => {
                Err(self.type_error(format!("'{}' object is not a container", class(self))))
            }
            Some(method) => self
                .start_member(method, container, Args::new(&[item]))
                .then(self, &[], |cx, found, _| cx.start_truth(found?)),
            None if self.is_iterable(container) => self.iteration_finds(container, item).into_step(self),
            None => Err(self.type_error(format!("argument of type '{}' is not a container or iterable", class(self)))),
        }
    }

    /// `item in container`.
    pub fn contains(&mut self, container: Value, item: Value) -> Result<bool> {
        let step = self.start_contains(container, item)?;
        Ok(self.finish(step)?.is(Value::TRUE))
    }

    /// Whether an iterable gives an item.
    pub fn iteration_finds(&mut self, iterable: Value, item: Value) -> Result<bool> {
        let found = self.try_for_each(iterable, |cx, candidate| {
            Ok(if cx.same_or_equal(candidate, item)? { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        Ok(found?.is_some())
    }
}
