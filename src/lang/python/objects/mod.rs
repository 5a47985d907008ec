//! Objects, classes, functions, generators and modules.

mod annotations;
mod class;
mod finalize;
mod function;
mod generator;
mod mapping_proxy;
mod module;
mod namespace;
mod object;
mod patterns;
mod reduce;
mod reflect;
mod singletons;
mod statements;
mod support;
mod types;
mod typing;
mod weak;

use heddle::classes::*;

#[cfg(feature = "koskari")]
pub(crate) use self::{
    class::{Prepared, resolve_bases},
    generator::{start_awaitable, start_close_any, start_throw},
    patterns::Collection,
};
use super::Area;
pub(crate) use class::{full_name, is_instance, refuse_abstract};
pub(super) use finalize::finalize;
pub(super) use function::{Frame, is_real, new_frame};
pub(super) use generator::AsyncGeneratorHooks;
pub(super) use mapping_proxy::mapping_proxy;
pub(crate) use module::{MODULE, new_module};
pub(super) use namespace::SIMPLE_NAMESPACE;
pub(crate) use object::AttributeDict;
pub(super) use reflect::{caller_locals, dir};
pub(super) use typing::{Subscriptable, generic_alias};

pub(super) static AREA: Area = Area {
    members: &[
        (&OBJECT, &[object::ObjectMembers::ALL, reduce::ReduceMembers::ALL]),
        (&TYPE, class::TYPE_MEMBERS),
        (&NONE_TYPE, &[singletons::NoneMembers::ALL]),
        (&NOT_IMPLEMENTED_TYPE, &[singletons::NotImplementedMembers::ALL]),
        (&ELLIPSIS, &[singletons::EllipsisMembers::ALL]),
        (&ACCESSOR, class::ACCESSOR_MEMBERS),
        (&SLOT, class::SLOT_MEMBERS),
        (&PROPERTY, class::PROPERTY_MEMBERS),
        (&STATIC_METHOD, class::STATIC_METHOD_MEMBERS),
        (&CLASS_METHOD, class::CLASS_METHOD_MEMBERS),
        (&FUNCTION, function::FUNCTION_MEMBERS),
        (&CODE, function::CODE_MEMBERS),
        (&CELL, function::CELL_MEMBERS),
        (&METHOD, function::METHOD_MEMBERS),
        (&NATIVE, function::NATIVE_MEMBERS),
        (&NATIVE_METHOD, function::NATIVE_METHOD_MEMBERS),
        (&NATIVE_CLASS_METHOD, function::NATIVE_METHOD_MEMBERS),
        (&GENERATOR, generator::GENERATOR_MEMBERS),
        (&COROUTINE, generator::COROUTINE_MEMBERS),
        (&ASYNC_GENERATOR, generator::ASYNC_GENERATOR_MEMBERS),
    ],
    helpers: &[
        statements::StatementHelpers::ALL,
        patterns::PatternHelpers::ALL,
        generator::DelegationHelpers::ALL,
        typing::TypingHelpers::ALL,
    ],
    functions: &[
        class::ClassStatement::ALL,
        class::SubtypeFunctions::ALL,
        reflect::ReflectionFunctions::ALL,
        generator::AsyncFunctions::ALL,
    ],
    classes: &[&OBJECT, &TYPE, &class::SUPER, &PROPERTY, &STATIC_METHOD, &CLASS_METHOD],
    modules: &[&class::ABC, &reduce::COPYREG, &finalize::GC, &types::TYPES, &typing::TYPING, &weak::WEAKREF],
};

#[cfg(test)]
mod tests {
    use crate::lang::python::LANGUAGE;
    use crate::lang::python::compile::Helper;

    #[test]
    fn every_helper_has_a_native() {
        let missing: Vec<_> = Helper::ALL.iter().filter(|helper| (LANGUAGE.helper)(helper.name()).is_none()).collect();
        assert!(missing.is_empty(), "no native for {missing:?}");
    }
}
