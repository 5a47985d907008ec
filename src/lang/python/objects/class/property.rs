//! `property`, and its subclass `types.DynamicClassAttribute`.

use heddle::*;

use super::super::object::AttributeDict;
use super::super::support::{attribute_error, binding_target, find, has_flag, set, then_none};

pub static DYNAMIC_CLASS_ATTRIBUTE: ClassDef = ClassDef::new("DynamicClassAttribute")
    .extends(&classes::PROPERTY)
    .module("types")
    .with_attributes()
    .members(&[DynamicMembers::ALL, AttributeDict::ALL]);

fn functions<'v>(cx: &Context<'v>, property: Property) -> [Value<'v>; 3] {
    [property.fget(cx), property.fset(cx), property.fdel(cx)]
}

fn getter_doc<'v>(cx: &mut Context<'v>, getter: Value) -> Result<Value<'v>> {
    Ok(getter.some().map(|getter| find(cx, getter, "__doc__")).transpose()?.flatten().unwrap_or(Value::NONE))
}

/// A property of the same class with one of its three functions replaced.
fn replaced<'v>(cx: &mut Context<'v>, property: Property<'v>, which: usize, function: Value<'v>) -> Result<Value<'v>> {
    let (mut functions, doc) = (functions(cx, property), property.doc(cx));
    let doc = if doc.is(getter_doc(cx, functions[0])?) { Value::NONE } else { doc };
    functions[which] = function.some().unwrap_or(functions[which]);
    let [get, set, delete] = functions;
    let copy = cx.call(*cx.class_of(*property), &[get, set, delete, doc])?;
    Property::of(cx, copy).inspect(|copy| copy.set_name(cx, property.name(cx)));
    Ok(copy)
}

#[natives]
impl PropertyMembers {
    fn __new__<'v>(cx: &Context<'v>, cls: Class<'v>, _args: Args<'_, 'v>) -> Result<Property<'v>> {
        Property::create_as(cx, cls, &[])
    }

    /// Makes an attribute that these functions read, store and delete.
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: Property<'v>,
        #[named] fget: Option<Value<'v>>,
        #[named] fset: Option<Value<'v>>,
        #[named] fdel: Option<Value<'v>>,
        #[named] doc: OrNone<Value<'v>>,
    ) -> Result<()> {
        this.set_functions(cx, [fget, fset, fdel].map(|function| function.unwrap_or(Value::NONE)));
        let doc = doc.0.map_or_else(|| getter_doc(cx, this.fget(cx)), Ok)?;
        this.set_doc(cx, doc);
        // A subclass's own `__doc__` hides the accessor.
        if cx.class_of(*this).has_attributes(cx) { set(cx, *this, "__doc__", doc) } else { Ok(()) }
    }

    /// Reads the attribute of an object.
    fn __get__<'v>(
        cx: &mut Context<'v>,
        this: Property<'v>,
        object: Value<'v>,
        owner: OrNone<Value<'v>>,
    ) -> Result<Step<'v>> {
        binding_target(cx, object, owner.0)?.0.map_or(Ok(Step::done(*this)), |object| this.start_get(cx, object))
    }

    /// Stores the attribute of an object.
    fn __set__<'v>(cx: &mut Context<'v>, this: Property<'v>, object: Value<'v>, value: Value<'v>) -> Result<Step<'v>> {
        let step = this.start_set(cx, object, Some(value));
        then_none(cx, step)
    }

    /// Deletes the attribute of an object.
    fn __delete__<'v>(cx: &mut Context<'v>, this: Property<'v>, object: Value<'v>) -> Result<Step<'v>> {
        let step = this.start_set(cx, object, None);
        then_none(cx, step)
    }

    /// Gives a copy with another getter.
    fn getter<'v>(cx: &mut Context<'v>, this: Property<'v>, function: Value<'v>) -> Result<Value<'v>> {
        replaced(cx, this, 0, function)
    }

    /// Gives a copy with another setter.
    fn setter<'v>(cx: &mut Context<'v>, this: Property<'v>, function: Value<'v>) -> Result<Value<'v>> {
        replaced(cx, this, 1, function)
    }

    /// Gives a copy with another deleter.
    fn deleter<'v>(cx: &mut Context<'v>, this: Property<'v>, function: Value<'v>) -> Result<Value<'v>> {
        replaced(cx, this, 2, function)
    }

    /// Records the name that a class gives the property.
    fn __set_name__<'v>(cx: &mut Context<'v>, this: Property<'v>, _owner: Value<'v>, name: Value<'v>) {
        this.set_name(cx, name);
    }

    #[getter]
    fn __name__<'v>(cx: &mut Context<'v>, this: Property<'v>) -> Result<Value<'v>> {
        let name = this.name(cx).some().map_or_else(|| find(cx, this.fget(cx), "__name__"), |name| Ok(Some(name)))?;
        name.ok_or_else(|| attribute_error(cx, "'property' object has no attribute '__name__'"))
    }

    #[setter]
    fn set___name__<'v>(cx: &mut Context<'v>, this: Property<'v>, name: Option<Value<'v>>) {
        this.set_name(cx, name);
    }

    #[getter]
    fn __doc__<'v>(cx: &Context<'v>, this: Property<'v>) -> Value<'v> {
        this.doc(cx)
    }

    #[setter]
    fn set___doc__<'v>(cx: &mut Context<'v>, this: Property<'v>, doc: Option<Value<'v>>) {
        this.set_doc(cx, doc);
    }

    #[getter]
    fn __isabstractmethod__<'v>(cx: &mut Context<'v>, this: Property<'v>) -> Result<bool> {
        let mut functions = functions(cx, this).into_iter();
        functions.try_fold(false, |found, function| Ok(found || has_flag(cx, function, "__isabstractmethod__")?))
    }
}

#[natives]
impl DynamicMembers {
    /// Reads the attribute of an instance, and leaves that of a class to its `__getattr__`.
    fn __get__<'v>(
        cx: &mut Context<'v>,
        this: Property<'v>,
        object: Value<'v>,
        _owner: Option<Value<'v>>,
    ) -> Result<Step<'v>> {
        if !object.is_none() {
            this.start_get(cx, object)
        } else if has_flag(cx, *this, "__isabstractmethod__")? {
            Ok(Step::done(*this))
        } else {
            Err(cx.raise(Exception::new(cx, &classes::ATTRIBUTE_ERROR, &[])))
        }
    }
}
