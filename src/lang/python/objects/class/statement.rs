//! What a `class` statement does around its body.

use heddle::*;

use super::super::support::find;
use super::construct::derive_metaclass;
use crate::lang::python::text::repr;

/// Replaces each base that is no class with its `__mro_entries__`. If none has any, the result is the same tuple.
pub fn resolve_bases<'v>(cx: &mut Context<'v>, written: Tuple<'v>) -> Result<Tuple<'v>> {
    let (mut resolved, mut has_changed) = (Vec::new(), false);
    for &base in written.items() {
        match if Class::exact(base).is_some() { None } else { find(cx, base, "__mro_entries__")? } {
            Some(method) => {
                let entries = Tuple::of(cx.call(method, &[*written])?);
                let entries = entries.ok_or_else(|| cx.type_error("__mro_entries__ must return a tuple"))?.items();
                cx.reserve(resolved.len() + entries.len(), size_of::<Value>())?;
                resolved.extend(entries);
                has_changed = true;
            }
            None => resolved.push(base),
        }
    }
    Ok(if has_changed { Tuple::new(cx, &resolved) } else { written })
}

/// A class whose body is about to run.
pub struct Prepared<'v> {
    name: Value<'v>,
    bases: Tuple<'v>,
    pub metaclass: Value<'v>,
    pub namespace: Value<'v>,
    pub keywords: Dict<'v>,
}

impl<'v> Prepared<'v> {
    /// Chooses the metaclass, which it takes out of the keywords, and asks it for a namespace.
    pub fn new(cx: &mut Context<'v>, name: Value<'v>, bases: Tuple<'v>, keywords: Dict<'v>) -> Result<Self> {
        let implied = bases.items().first().map_or_else(|| cx.class(&classes::TYPE), |&base| cx.class_of(base));
        let mut metaclass = keywords.remove_name(cx, cx.name("metaclass")).unwrap_or(*implied);
        if let Some(class) = Class::exact(metaclass) {
            metaclass = *derive_metaclass(cx, class, bases)?;
        }
        let namespace = match find(cx, metaclass, "__prepare__")? {
            Some(prepare) => {
                cx.start_spread(prepare, &[name, *bases], Some(keywords)).and_then(|step| cx.finish(step))?
            }
            None => *Dict::new(cx),
        };
        if Dict::of(namespace).is_none() && cx.lookup_special(namespace, Special::GetItem).is_none() {
            let owner = Class::exact(metaclass).map_or_else(|| cx.str("<metaclass>"), |class| class.name(cx));
            let found = cx.type_name(namespace);
            return Err(cx.type_error(format!("{owner}.__prepare__() must return a mapping, not {found}")));
        }
        Ok(Self { name, bases, metaclass, namespace, keywords })
    }

    /// Calls the metaclass, given the bases as they were written.
    pub fn build(self, cx: &mut Context<'v>, written: Tuple) -> Result<Value<'v>> {
        if !self.bases.is(*written) {
            cx.set_item(self.namespace, *cx.name("__orig_bases__"), Some(*written))?;
        }
        let step = cx.start_spread(self.metaclass, &[self.name, *self.bases, self.namespace], Some(self.keywords))?;
        cx.finish(step)
    }
}

#[natives]
impl ClassStatement {
    /// Runs a class body, and makes the class.
    fn __build_class__<'v>(
        cx: &mut Context<'v>,
        body: Value<'v>,
        name: Value<'v>,
        bases: &[Value<'v>],
        keywords: Keywords<'_, 'v>,
    ) -> Result<Value<'v>> {
        let body = Function::exact(body).ok_or_else(|| cx.type_error("__build_class__: func must be a function"))?;
        let text = Str::of(name).ok_or_else(|| cx.type_error("__build_class__: name is not a string"))?;
        let (written, keywords) = (Tuple::new(cx, bases), keywords.to_dict(cx));
        let bases = resolve_bases(cx, written)?;
        let prepared = Prepared::new(cx, name, bases, keywords)?;
        let takes_namespace = body.code(cx).bytecode().parameters.positional > 0;
        let cell = cx.call(*body, takes_namespace.then_some(prepared.namespace).as_slice())?;
        let class = prepared.build(cx, written)?;
        match Cell::exact(cell).filter(|_| Class::exact(class).is_some()).map(|cell| cell.get(cx)) {
            Some(None) => {
                let class = repr(cx, class)?;
                let message = format!(
                    "__class__ not set defining '{text}' as {class}. Was __classcell__ propagated to type.__new__?"
                );
                Err(cx.error(&classes::RUNTIME_ERROR, message))
            }
            Some(Some(other)) if !other.is(class) => {
                let (other, class) = (repr(cx, other)?, repr(cx, class)?);
                Err(cx.type_error(format!("__class__ set to {other} defining '{text}' as {class}")))
            }
            _ => Ok(class),
        }
    }
}
