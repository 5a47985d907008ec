//! Classes: how they are made and asked about, and the descriptors that they hold.

mod abc;
mod construct;
mod descriptors;
mod members;
mod property;
mod statement;
mod subtype;
mod superclass;
mod wrappers;

pub use abc::ABC;
pub use members::{full_name, module_name, qualified_name, refuse_abstract};
pub use property::DYNAMIC_CLASS_ATTRIBUTE;
pub(crate) use statement::ClassStatement;
pub use statement::{Prepared, resolve_bases};
pub(crate) use subtype::SubtypeFunctions;
pub use subtype::is_instance;
pub use superclass::SUPER;

use super::object::AttributeDict;
use super::typing::{Subscriptable, Unionable};
use crate::lang::python::area::Tables;

pub const TYPE_MEMBERS: Tables = &[members::TypeMethods::ALL, members::TypeAttributes::ALL, Unionable::ALL];
pub const ACCESSOR_MEMBERS: Tables = &[descriptors::AccessorMembers::ALL];
pub const SLOT_MEMBERS: Tables = &[descriptors::SlotMembers::ALL];
pub const PROPERTY_MEMBERS: Tables = &[property::PropertyMembers::ALL];
pub const STATIC_METHOD_MEMBERS: Tables =
    &[wrappers::StaticMethodMembers::ALL, wrappers::WrapperMembers::ALL, AttributeDict::ALL, Subscriptable::ALL];
pub const CLASS_METHOD_MEMBERS: Tables =
    &[wrappers::ClassMethodMembers::ALL, wrappers::WrapperMembers::ALL, AttributeDict::ALL, Subscriptable::ALL];
