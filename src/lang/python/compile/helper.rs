//! The natives that compiled code calls for whatever has no instruction.
//!
//! A `class` statement calls the builtin `__build_class__(body, name, *bases, **keywords)`. The body
//! takes the namespace as its one argument, and returns its `__class__` cell or `None`. Functions
//! get `__kwdefaults__`, `__annotate__` and `__type_params__` by plain attribute stores.

macro_rules! helpers {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// A native that the runtime provides under [`Helper::name`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Helper {
            $($(#[$doc])* $variant,)*
        }

        impl Helper {
            /// Every helper.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in its `Constant::Helper`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

helpers! {
    /// `(namespace, name) -> (value,) | None`: looks in the mapping of a class body or `exec`.
    NamespaceLookup = "namespace_lookup",
    /// `(namespace, name)`: removes a name, or raises `NameError`.
    NamespaceDelete = "namespace_delete",
    /// `(value)`: shows the value of an expression statement at a prompt.
    Display = "display",

    /// `(name, fromlist | None, level) -> module`: as `__import__`, with the caller's globals.
    ImportName = "import_name",
    /// `(module, name) -> value`
    ImportFrom = "import_from",
    /// `(module, namespace | None)`: binds the public names, in the caller's globals for `None`.
    ImportStar = "import_star",

    /// `(exception, cause) -> exception`: the instance to raise.
    RaiseFrom = "raise_from",
    /// `() -> exception`: the one being handled. Raises `RuntimeError` if there is none.
    CurrentException = "current_exception",
    /// `(rest | None, classes) -> (matched | None, rest | None)`: splits for an `except*` clause.
    GroupMatch = "group_match",
    /// `(original, list) -> exception | None`: what goes on after `except*`, given a list of what
    /// the clauses raised and then the unmatched rest, if any.
    GroupMerge = "group_merge",
    /// `(message?) -> AssertionError`
    AssertionError = "assertion_error",

    /// `(manager, name) -> method`: a bound `__enter__`, `__exit__`, `__aenter__` or `__aexit__`.
    ContextMethod = "context_method",
    /// `(exception) -> (class, exception, traceback)`
    ExitArguments = "exit_arguments",

    /// `(iterable) -> iterator`: what `yield from` delegates to.
    Delegate = "delegate",
    /// `(value, method?) -> iterator`: what `await` delegates to. `async with` names the method that gave the value.
    Awaitable = "awaitable",
    /// `(delegate, exception) -> (finished, value)`: forwards a `throw` or `close`. The value is
    /// the delegate's result if it finished, and otherwise what it yielded.
    DelegateThrow = "delegate_throw",
    /// `(iterable) -> asynchronous iterator`
    AsyncIter = "async_iter",
    /// `(asynchronous iterator) -> item`: the next item if it comes with no wait, and otherwise the argument.
    AsyncAdvance = "async_advance",
    /// `(asynchronous iterator) -> iterator`: what to delegate to for the next item.
    AsyncNext = "async_next",
    /// `(exception) -> bool`: whether it is a `StopAsyncIteration`.
    EndsAsyncLoop = "ends_async_loop",
    /// `(value) -> marked value`: tells an asynchronous generator's `await`s from its `yield`s.
    MarkAwaited = "mark_awaited",

    /// `(list | set, iterable) -> list | set`: adds the items of `*iterable` in a display.
    Extend = "extend",
    /// `(dict, mapping) -> dict`: adds the entries of `**mapping` in a display.
    Update = "update",
    /// `(list) -> tuple`
    ListToTuple = "list_to_tuple",
    /// `(tuple, frozen) -> set | frozenset`: a display of constants, in CPython's order.
    ConstantSet = "constant_set",
    /// `(callee, iterable) -> list | tuple`: the arguments of `callee(*iterable)`.
    SpreadArguments = "spread_arguments",
    /// `(callee, dict, mapping) -> dict`: adds named arguments, and refuses a repeated one.
    MergeKeywords = "merge_keywords",

    /// `(real, imag) -> complex`
    MakeComplex = "make_complex",
    /// `(value) -> str`, for `!s`.
    Str = "convert_str",
    /// `(value) -> str`, for `!r`.
    Repr = "convert_repr",
    /// `(value) -> str`, for `!a`.
    Ascii = "convert_ascii",
    /// `(value, source, conversion | None, specification) -> Interpolation`
    MakeInterpolation = "make_interpolation",
    /// `(strings, interpolations) -> Template`, from two tuples. There is one string more.
    MakeTemplate = "make_template",

    /// `(subject, count, open) -> bool`: whether it is a sequence of that length, or longer if open.
    MatchSequence = "match_sequence",
    /// `(sequence, count) -> item`: the one that lies this far from the end.
    ItemFromEnd = "item_from_end",
    /// `(subject, keys) -> values | None`, as tuples.
    MatchMapping = "match_mapping",
    /// `(subject, keys) -> dict`: the entries with other keys.
    MappingRest = "mapping_rest",
    /// `(subject, class, positional count, names) -> attributes | None`, as tuples.
    MatchClass = "match_class",

    /// `(exception, format, source) -> ForwardRef`: stands in for an annotation that raised
    /// `NameError`, in the format `FORWARDREF`. Otherwise raises the exception.
    ForwardReference = "forward_reference",
    /// `(name, bound | None, constraints | None, default | None) -> TypeVar`. Here and below, what
    /// is evaluated lazily comes as a function whose one argument is optional.
    MakeTypeVar = "make_type_var",
    /// `(name, default | None) -> TypeVarTuple`
    MakeTypeVarTuple = "make_type_var_tuple",
    /// `(name, default | None) -> ParamSpec`
    MakeParamSpec = "make_param_spec",
    /// `(name, type parameters, value) -> TypeAliasType`
    MakeTypeAlias = "make_type_alias",
    /// `(type parameters) -> Generic[…]`: the last base of a generic class.
    GenericBase = "generic_base",
}
