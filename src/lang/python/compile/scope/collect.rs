//! The walk that finds every scope, and every use of a name.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, ExprContext, Mod, Pattern, Stmt, TypeParam};
use ruff_text_size::{Ranged, TextRange};

use super::declare::Collector;
use super::future::Futures;
use super::{
    Annotated, Declaration, FORMAT, ITERATOR, REACHED_ANNOTATIONS, ScopeKind, Scopes, TYPE_PARAMETERS, in_slot_order,
};
use crate::lang::python::compile::{Mode, NAMESPACE, SyntaxError, descend};

pub(super) fn collect(tree: &Mod, mode: Mode, omits_function_annotations: bool) -> Result<Scopes<'_>, SyntaxError> {
    let body = tree.as_module().map_or(&[][..], |module| &module.body);
    let mut collector = Collector::new(tree.range(), Futures::read(body)?);
    collector.scopes.omits_function_annotations = omits_function_annotations;
    if mode.takes_namespace() {
        collector.bind_parameter(NAMESPACE, tree);
    }
    // Another module may ask for this one's annotations while it is still running.
    collector.position.conditional = true;
    match tree {
        Mod::Module(_) => collector.namespace_body(tree.range(), body),
        Mod::Expression(expression) => collector.visit_expr(&expression.body),
    }
    collector.error.map_or(Ok(collector.scopes), Err)
}

impl<'a> Visitor<'a> for Collector<'a> {
    fn visit_stmt(&mut self, stmt: &'a Stmt) {
        if self.error.is_none() {
            descend(|| self.statement(stmt));
        }
    }

    fn visit_expr(&mut self, expr: &'a Expr) {
        if self.error.is_none() {
            descend(|| self.expression(expr));
        }
    }

    fn visit_pattern(&mut self, pattern: &'a Pattern) {
        let name = match pattern {
            Pattern::MatchAs(capture) => capture.name.as_ref(),
            Pattern::MatchStar(star) => star.name.as_ref(),
            Pattern::MatchMapping(mapping) => mapping.rest.as_ref(),
            _ => None,
        };
        descend(|| visitor::walk_pattern(self, pattern));
        name.into_iter().for_each(|name| self.bind_identifier(name));
    }

    fn visit_except_handler(&mut self, handler: &'a ast::ExceptHandler) {
        let ast::ExceptHandler::ExceptHandler(clause) = handler;
        clause.name.iter().for_each(|name| self.bind_identifier(name));
        visitor::walk_except_handler(self, handler);
    }

    fn visit_keyword(&mut self, keyword: &'a ast::Keyword) {
        keyword.arg.iter().for_each(|name| self.check_assignable(name, keyword));
        self.visit_expr(&keyword.value);
    }

    fn visit_alias(&mut self, alias: &'a ast::Alias) {
        let name = alias.asname.as_ref().unwrap_or(&alias.name).as_str();
        if name != "*" {
            self.bind(name.split('.').next().unwrap_or(name), alias);
        } else if self.current != Scopes::MODULE {
            self.fail(alias, "import * only allowed at module level");
        }
    }
}

impl<'a> Collector<'a> {
    fn statement(&mut self, stmt: &'a Stmt) {
        match stmt {
            Stmt::FunctionDef(function) => return self.function(function),
            Stmt::ClassDef(class) => return self.class(class),
            Stmt::AnnAssign(assignment) => return self.annotated_assignment(assignment),
            Stmt::TypeAlias(alias) => {
                self.visit_expr(&alias.name);
                return self.maybe_generic(alias.type_params.as_deref(), |this| this.lazy_type(&alias.value));
            }
            Stmt::Global(global) => {
                global.names.iter().for_each(|name| self.declare(name.as_str(), Declaration::Global, global.range));
            }
            Stmt::Nonlocal(_) if self.current == Scopes::MODULE => {
                self.fail(stmt, "nonlocal declaration not allowed at module level");
            }
            Stmt::Nonlocal(nonlocal) => {
                nonlocal
                    .names
                    .iter()
                    .for_each(|name| self.declare(name.as_str(), Declaration::Nonlocal, nonlocal.range));
            }
            Stmt::ImportFrom(import) if self.futures.comes_too_late(import) => {
                self.fail(stmt, "from __future__ imports must occur at the beginning of the file");
            }
            Stmt::For(ast::StmtFor { is_async: true, .. }) => self.note_await("async for", stmt),
            Stmt::With(ast::StmtWith { is_async: true, .. }) => self.note_await("async with", stmt),
            _ => {}
        }
        let conditional = std::mem::replace(&mut self.position.conditional, true);
        match stmt {
            // The stock walk visits the test of an `elif` twice.
            Stmt::If(branch) => {
                self.visit_expr(&branch.test);
                self.visit_body(&branch.body);
                branch.elif_else_clauses.iter().for_each(|clause| visitor::walk_elif_else_clause(self, clause));
            }
            _ => visitor::walk_stmt(self, stmt),
        }
        self.position.conditional = conditional;
    }

    fn expression(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Name(name) => match name.ctx {
                ExprContext::Del if name.id == "__debug__" => self.fail(name, "cannot delete __debug__"),
                ExprContext::Store if self.scope().kind.is_comprehension() => self.bind_loop_variable(&name.id, name),
                ExprContext::Store | ExprContext::Del => self.bind(&name.id, name),
                ExprContext::Load | ExprContext::Invalid => self.read(&name.id),
            },
            Expr::Named(named) if let Expr::Name(target) = &*named.target => {
                self.check_not_in_type(expr);
                self.visit_expr(&named.value);
                return self.bind_walrus(&target.id, target.range);
            }
            Expr::Lambda(lambda) => {
                lambda.parameters.iter().for_each(|parameters| self.defaults(parameters));
                return self.within(lambda, ScopeKind::Function, |this| {
                    lambda.parameters.iter().for_each(|parameters| this.parameters(parameters));
                    this.visit_expr(&lambda.body);
                });
            }
            Expr::ListComp(list) => return self.comprehension(expr, &list.generators, None, &list.elt),
            Expr::SetComp(set) => return self.comprehension(expr, &set.generators, None, &set.elt),
            Expr::DictComp(dict) => {
                return self.comprehension(expr, &dict.generators, dict.key.as_deref(), &dict.value);
            }
            Expr::Generator(generator) => return self.comprehension(expr, &generator.generators, None, &generator.elt),
            Expr::Yield(_) | Expr::YieldFrom(_) => self.note_yield(expr),
            Expr::Await(_) => {
                self.check_not_in_type(expr);
                self.note_await("await", expr);
            }
            Expr::Attribute(attribute) if attribute.ctx == ExprContext::Store => self.attribute_store(attribute),
            Expr::Attribute(attribute) if attribute.attr.as_str() == "f_locals" => {
                let frame = self.scope().frame;
                self.scopes[frame].exposes_locals = true;
            }
            _ => {}
        }
        visitor::walk_expr(self, expr);
    }

    fn attribute_store(&mut self, attribute: &'a ast::ExprAttribute) {
        self.check_assignable(&attribute.attr, attribute);
        if attribute.value.as_name_expr().is_some_and(|name| name.id == "self") {
            let class = self.scopes.outwards(self.current).skip(1).find(|&id| self.scopes[id].kind == ScopeKind::Class);
            class.into_iter().for_each(|class| self.scopes[class].static_attributes.push(attribute.attr.as_str()));
        }
    }

    fn comprehension(
        &mut self,
        node: &'a Expr,
        loops: &'a [ast::Comprehension],
        key: Option<&'a Expr>,
        item: &'a Expr,
    ) {
        loops.iter().take(1).for_each(|outermost| self.iterable(&outermost.iter));
        let kind = if node.is_generator_expr() { ScopeKind::Generator } else { ScopeKind::Comprehension };
        self.within(node, kind, |this| {
            this.position.comprehension = Some(node);
            if kind == ScopeKind::Generator {
                this.bind_parameter(ITERATOR, node);
                this.scope().yields = true;
            }
            for (index, clause) in loops.iter().enumerate() {
                if clause.is_async {
                    this.note_await("async for", node);
                }
                this.visit_expr(&clause.target);
                if index > 0 {
                    this.iterable(&clause.iter);
                }
                clause.ifs.iter().for_each(|test| this.visit_expr(test));
            }
            key.into_iter().chain([item]).for_each(|part| this.visit_expr(part));
        });
    }

    fn iterable(&mut self, iterable: &'a Expr) {
        let outer = std::mem::replace(&mut self.position.in_iterable, true);
        self.visit_expr(iterable);
        self.position.in_iterable = outer;
    }

    fn defaults(&mut self, parameters: &'a ast::Parameters) {
        let defaults = parameters.iter_non_variadic_params().filter_map(ast::ParameterWithDefault::default);
        defaults.for_each(|default| self.visit_expr(default));
    }

    fn parameters(&mut self, parameters: &'a ast::Parameters) {
        in_slot_order(parameters).for_each(|parameter| self.bind_parameter(parameter.name.as_str(), &parameter.name));
    }

    fn function(&mut self, function: &'a ast::StmtFunctionDef) {
        self.bind_identifier(&function.name);
        function.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
        self.defaults(&function.parameters);
        self.maybe_generic(function.type_params.as_deref(), |this| {
            if !this.scopes.omits_function_annotations {
                let annotations = function.parameters.iter().filter_map(|parameter| parameter.annotation());
                this.annotations(function.range, annotations.chain(function.returns.as_deref()).collect(), false);
            }
            this.within(function, ScopeKind::Function, |this| {
                this.scope().is_async = function.is_async;
                this.parameters(&function.parameters);
                this.visit_body(&function.body);
            });
        });
    }

    fn class(&mut self, class: &'a ast::StmtClassDef) {
        self.bind_identifier(&class.name);
        class.decorator_list.iter().for_each(|decorator| self.visit_decorator(decorator));
        self.maybe_generic(class.type_params.as_deref(), |this| {
            class.arguments.iter().for_each(|arguments| this.visit_arguments(arguments));
            this.within(class, ScopeKind::Class, |this| {
                this.scope().class_name = Some(class.name.as_str());
                this.bind_parameter(NAMESPACE, class);
                if class.type_params.is_some() {
                    this.read(TYPE_PARAMETERS);
                }
                this.namespace_body(class.range, &class.body);
            });
        });
    }

    /// Walks a class body or a module, and then the annotations of its names.
    fn namespace_body(&mut self, node: TextRange, body: &'a [Stmt]) {
        self.visit_body(body);
        if self.scopes.annotations_are_text {
            return;
        }
        let annotated = &self.scope().annotated;
        let conditional = annotated.iter().any(|name| name.conditional);
        let annotations = annotated.iter().map(|name| &*name.statement.annotation).collect();
        if conditional {
            self.bind(REACHED_ANNOTATIONS, node);
        }
        self.annotations(node, annotations, conditional);
    }

    fn annotations(&mut self, owner: TextRange, annotations: Vec<&'a Expr>, conditional: bool) {
        if annotations.is_empty() {
            return;
        }
        self.within(owner, ScopeKind::Annotations, |this| {
            this.bind_parameter(FORMAT, owner);
            if conditional {
                this.read(REACHED_ANNOTATIONS);
            }
            if !this.scopes.annotations_are_text {
                annotations.into_iter().for_each(|annotation| this.visit_expr(annotation));
            }
        });
    }

    fn annotated_assignment(&mut self, statement: &'a ast::StmtAnnAssign) {
        match &*statement.target {
            Expr::Name(name) if statement.simple => {
                if let Some((declaration, _)) = self.symbol(&name.id).declared
                    && self.current != Scopes::MODULE
                {
                    self.fail(statement, format!("annotated name '{}' can't be {}", name.id, declaration.keyword()));
                }
                self.bind(&name.id, name);
                self.symbol(&name.id).annotated = true;
                if self.scope().kind != ScopeKind::Function {
                    let conditional = self.position.conditional;
                    self.scope().annotated.push(Annotated { statement, conditional });
                }
            }
            Expr::Name(_) if statement.value.is_none() => {}
            target => self.visit_expr(target),
        }
        statement.value.iter().for_each(|value| self.visit_expr(value));
    }

    /// Walks a definition, inside the scope of its type parameters if it has any.
    fn maybe_generic(&mut self, parameters: Option<&'a ast::TypeParams>, definition: impl FnOnce(&mut Self)) {
        let Some(parameters) = parameters else { return definition(self) };
        self.within(parameters, ScopeKind::TypeParameters, |this| {
            this.bind(TYPE_PARAMETERS, parameters);
            let mut after_default = false;
            for parameter in parameters.iter() {
                let name = parameter.name().as_str();
                if this.symbol(name).bound {
                    this.fail(parameter, format!("duplicate type parameter '{name}'"));
                }
                if after_default && parameter.default().is_none() {
                    this.fail(parameter, format!("non-default type parameter '{name}' follows default type parameter"));
                }
                after_default = parameter.default().is_some();
                this.bind(name, parameter);
                if let TypeParam::TypeVar(ast::TypeParamTypeVar { bound: Some(bound), .. }) = parameter {
                    this.lazy_type(bound);
                }
                parameter.default().into_iter().for_each(|default| this.lazy_type(default));
            }
            definition(this);
        });
    }

    fn lazy_type(&mut self, value: &'a Expr) {
        self.within(value, ScopeKind::LazyType, |this| {
            this.bind_parameter(FORMAT, value);
            this.visit_expr(value);
        });
    }
}
