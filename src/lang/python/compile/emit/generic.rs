//! Type parameters and `type` aliases.

use heddle::bytecode::Constant;
use heddle::bytecode::Instruction::*;
use ruff_python_ast::{Expr, StmtTypeAlias, TypeParam, TypeParams};

use super::{Emitter, Header};
use crate::lang::python::compile::Helper;
use crate::lang::python::compile::scope::{ScopeKind, TYPE_PARAMETERS};

/// `annotationlib.Format.VALUE`
const VALUE_FORMAT: u8 = 1;

impl<'a> Emitter<'_, 'a> {
    /// Pushes what `definition` does, from a function of its own that holds the type parameters.
    pub(super) fn generic(
        &mut self,
        name: &str,
        parameters: &'a TypeParams,
        definition: impl FnOnce(&mut Emitter<'_, 'a>),
    ) {
        let name = format!("<generic parameters of {name}>");
        self.closure(Header::new(self.scopes(), &name, parameters, ScopeKind::TypeParameters), |inner| {
            for parameter in parameters.iter() {
                inner.type_parameter(parameter);
                inner.emit(Dup);
                inner.store(parameter.name());
            }
            inner.emit(BuildTuple(parameters.len() as u32));
            inner.store(TYPE_PARAMETERS);
            definition(inner);
            inner.emit(Return);
        });
        self.call_positional(0);
    }

    fn type_parameter(&mut self, parameter: &'a TypeParam) {
        let name = parameter.name();
        let helper = match parameter {
            TypeParam::TypeVar(_) => Helper::MakeTypeVar,
            TypeParam::TypeVarTuple(_) => Helper::MakeTypeVarTuple,
            TypeParam::ParamSpec(_) => Helper::MakeParamSpec,
        };
        self.at(parameter);
        self.call_helper(helper, |this| {
            this.push_str(name);
            if let TypeParam::TypeVar(variable) = parameter {
                let limit = variable.bound.as_deref();
                this.lazy_type(name, limit.filter(|bound| !bound.is_tuple_expr()));
                this.lazy_type(name, limit.filter(|constraints| constraints.is_tuple_expr()));
            }
            this.lazy_type(name, parameter.default());
        });
    }

    /// Pushes a function that evaluates a type, or `None` if there is no type.
    fn lazy_type(&mut self, name: &str, value: Option<&'a Expr>) {
        let Some(value) = value else { return self.push(Constant::None) };
        let function = self.nested(Header::new(self.scopes(), name, value, ScopeKind::LazyType), |inner| {
            inner.type_in_format(value);
            inner.emit(Return);
        });
        self.push(Constant::Tuple(vec![Constant::int(VALUE_FORMAT)]));
        self.emit(MakeFunctionWithDefaults(function));
    }

    pub(super) fn type_alias(&mut self, alias: &'a StmtTypeAlias) {
        let Expr::Name(name) = &*alias.name else { return self.fail(&*alias.name, "invalid syntax") };
        match &alias.type_params {
            Some(parameters) => self.generic(&name.id, parameters, |inner| inner.make_alias(&name.id, alias)),
            None => self.make_alias(&name.id, alias),
        }
        self.store(&name.id);
    }

    fn make_alias(&mut self, name: &str, alias: &'a StmtTypeAlias) {
        self.call_helper(Helper::MakeTypeAlias, |this| {
            this.push_str(name);
            if alias.type_params.is_some() {
                this.load(TYPE_PARAMETERS)
            } else {
                this.push(Constant::Tuple(Vec::new()))
            }
            this.lazy_type(name, Some(&alias.value));
        });
    }
}
