//! `def` and `lambda`.

use heddle::bytecode::Instruction::*;
use heddle::bytecode::{Constant, FunctionId, Order, Parameters};
use ruff_python_ast::{self as ast, Decorator};

use super::{Emitter, Header};
use crate::lang::python::compile::literal;
use crate::lang::python::compile::scope::{ScopeKind, TYPE_PARAMETERS};

fn signature(parameters: &ast::Parameters) -> Parameters {
    Parameters {
        positional: (parameters.posonlyargs.len() + parameters.args.len()) as u32,
        positional_only: parameters.posonlyargs.len() as u32,
        keyword_only: parameters.kwonlyargs.len() as u32,
        rest: parameters.vararg.is_some(),
        named_rest: parameters.kwarg.is_some(),
    }
}

impl<'a> Emitter<'_, 'a> {
    pub(super) fn function_definition(&mut self, function: &'a ast::StmtFunctionDef) {
        self.define(&function.name, &function.decorator_list, |this| {
            let Some(type_parameters) = &function.type_params else {
                let body = this.function_body(function);
                this.make_function(body, Some(&function.parameters));
                return this.annotate_function(function);
            };
            this.generic(&function.name, type_parameters, |inner| {
                let body = inner.function_body(function);
                inner.make_function(body, None);
                inner.annotate_function(function);
                inner.load(TYPE_PARAMETERS);
                inner.set_function_attribute("__type_params__");
            });
            // Defaults cannot see the type parameters, so they are added out here.
            if this.push_defaults(&function.parameters) {
                this.set_function_attribute("__defaults__");
            }
            this.set_keyword_defaults(&function.parameters);
        });
    }

    /// Binds a name to what `definition` pushes, passed through the decorators.
    pub(super) fn define(
        &mut self,
        name: &ast::Identifier,
        decorators: &'a [Decorator],
        definition: impl FnOnce(&mut Self),
    ) {
        decorators.iter().for_each(|decorator| self.expr(&decorator.expression));
        self.at(name);
        definition(self);
        for decorator in decorators.iter().rev() {
            self.at(&decorator.expression);
            self.call_positional(1);
        }
        self.at(name);
        self.store(name);
    }

    fn function_body(&mut self, function: &'a ast::StmtFunctionDef) -> FunctionId {
        let (doc, body) = literal::split_docstring(&function.body);
        let header = Header {
            doc: doc.map(|doc| Constant::Str(literal::docstring(doc, self.text()))),
            parameters: signature(&function.parameters),
            ..Header::new(self.scopes(), &function.name, function, ScopeKind::Function)
        };
        self.nested(header, |inner| {
            inner.body(body);
            if !body.last().is_some_and(ast::Stmt::is_return_stmt) {
                inner.push(Constant::None);
                inner.emit(Return);
            }
        })
    }

    pub(super) fn lambda(&mut self, lambda: &'a ast::ExprLambda) {
        let parameters = lambda.parameters.as_deref();
        let header = Header {
            parameters: parameters.map(signature).unwrap_or_default(),
            ..Header::new(self.scopes(), "<lambda>", lambda, ScopeKind::Function)
        };
        let body = self.nested(header, |inner| {
            inner.expr(&lambda.body);
            inner.emit(Return);
        });
        self.make_function(body, parameters);
    }

    /// Pushes a closure with the defaults of `parameters`.
    fn make_function(&mut self, body: FunctionId, parameters: Option<&'a ast::Parameters>) {
        let has_defaults = parameters.is_some_and(|parameters| self.push_defaults(parameters));
        self.emit(if has_defaults { MakeFunctionWithDefaults(body) } else { MakeFunction(body) });
        parameters.into_iter().for_each(|parameters| self.set_keyword_defaults(parameters));
    }

    /// Pushes a tuple of the positional defaults, if there are any.
    fn push_defaults(&mut self, parameters: &'a ast::Parameters) -> bool {
        let positional = parameters.posonlyargs.iter().chain(&parameters.args);
        let defaults: Vec<_> = positional.filter_map(ast::ParameterWithDefault::default).collect();
        if defaults.is_empty() {
            return false;
        }
        match defaults.iter().map(|default| self.fold(default)).collect() {
            Some(constants) => self.push(Constant::Tuple(constants)),
            None => {
                defaults.iter().for_each(|default| self.operand(default));
                self.emit(BuildTuple(defaults.len() as u32));
            }
        }
        true
    }

    fn set_keyword_defaults(&mut self, parameters: &'a ast::Parameters) {
        let mut count = 0;
        for parameter in &parameters.kwonlyargs {
            let Some(default) = parameter.default() else { continue };
            self.push_str(&self.scope().mangle(parameter.name()));
            self.operand(default);
            count += 1;
        }
        if count > 0 {
            self.emit(BuildDict(count));
            self.set_function_attribute("__kwdefaults__");
        }
    }

    /// `function value → function`
    pub(super) fn set_function_attribute(&mut self, name: &str) {
        let name = self.code.name(name);
        self.emit_all([Pick(1), SetAttr(name, Order::ValueFirst)]);
    }
}
