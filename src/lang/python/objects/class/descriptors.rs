//! The members of the descriptors for slots, and for attributes that natives compute.

use heddle::*;

use super::super::support::{binding_target, get, reduce_to_getattr, then_none};
use super::qualified_name;

macro_rules! descriptor {
    ($table:ident, $record:ident, $noun:literal, $write:expr, $doc:expr) => {
        #[natives]
        impl $table {
            /// Reads the attribute of an object.
            fn __get__<'v>(
                cx: &mut Context<'v>,
                this: $record<'v>,
                object: Value<'v>,
                owner: OrNone<Value<'v>>,
            ) -> Result<Step<'v>> {
                let (object, _) = binding_target(cx, object, owner.0)?;
                cx.start_bind(*this, object, this.owner(cx))
            }

            /// Stores the attribute of an object.
            fn __set__<'v>(
                cx: &mut Context<'v>,
                this: $record<'v>,
                object: Value<'v>,
                value: Value<'v>,
            ) -> Result<Step<'v>> {
                let step = $write(this, cx, object, Some(value)).into_step(cx);
                then_none(cx, step)
            }

            /// Deletes the attribute of an object.
            fn __delete__<'v>(cx: &mut Context<'v>, this: $record<'v>, object: Value<'v>) -> Result<Step<'v>> {
                let step = $write(this, cx, object, None).into_step(cx);
                then_none(cx, step)
            }

            fn __repr__<'v>(cx: &Context<'v>, this: $record<'v>) -> String {
                format!("<{} '{}' of '{}' objects>", $noun, this.name(cx), this.owner(cx).name(cx))
            }

            fn __reduce__<'v>(cx: &mut Context<'v>, this: $record<'v>) -> Value<'v> {
                reduce_to_getattr(cx, *this.owner(cx), *this.name(cx))
            }

            #[getter]
            fn __name__<'v>(cx: &Context<'v>, this: $record<'v>) -> Name<'v> {
                this.name(cx)
            }

            #[getter]
            fn __qualname__<'v>(cx: &Context<'v>, this: $record<'v>) -> String {
                format!("{}.{}", qualified_name(cx, this.owner(cx)), this.name(cx))
            }

            #[getter]
            fn __objclass__<'v>(cx: &Context<'v>, this: $record<'v>) -> Class<'v> {
                this.owner(cx)
            }

            #[getter]
            fn __doc__<'v>(cx: &mut Context<'v>, this: $record<'v>) -> Result<Value<'v>> {
                ($doc)(cx, this)
            }
        }
    };
}

descriptor!(AccessorMembers, Accessor, "attribute", Accessor::start_set, accessor_doc);
descriptor!(SlotMembers, Slot, "member", Slot::set, |_, _| Ok(Value::NONE));

fn accessor_doc<'v>(cx: &mut Context<'v>, accessor: Accessor) -> Result<Value<'v>> {
    get(cx, *accessor.getter(cx), "__doc__")
}
