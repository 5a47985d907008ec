//! The wrapper that `lru_cache` puts round a function. A miss uses no native stack, so a cached
//! function recurses as deeply as any other.

use heddle::*;

use crate::lang::python::containers::members::BindsAsFunction;
use crate::lang::python::objects::AttributeDict;

#[record(CACHED_FUNCTION)]
struct CachedFunction<'v> {
    function: Value<'v>,
    /// From the least recently used to the most.
    results: Dict<'v>,
    /// None if there is no bound.
    capacity: Option<usize>,
    is_typed: bool,
    /// Makes what `cache_info` gives.
    make_info: Value<'v>,
    hits: i64,
    misses: i64,
}

pub(super) static CACHED_FUNCTION: ClassDef = ClassDef::new("_lru_cache_wrapper")
    .module("functools")
    .fields(CachedFunction::FIELDS)
    .members(&[CachedFunctionMembers::ALL, BindsAsFunction::ALL, AttributeDict::ALL])
    .with_attributes();

impl CachedFunction<'_> {
    fn key_for<'v>(self, cx: &Context<'v>, args: Args<'_, 'v>) -> Value<'v> {
        let (positional, is_typed) = (args.positional(), self.is_typed(cx));
        if !is_typed && args.keywords().is_empty() {
            return match *positional {
                [only] if Int::exact(only).is_some() || Str::exact(only).is_some() => only,
                _ => *Tuple::new(cx, positional),
            };
        }
        let mut parts = [positional, &[*cx.class(&SEPARATOR)]].concat();
        parts.extend(args.keywords().iter().flat_map(|(name, value)| [*name, value]));
        if is_typed {
            let values = positional.iter().copied().chain(args.keywords().iter().map(|(_, value)| value));
            parts.extend(values.map(|value| *cx.class_of(value)));
        }
        *Tuple::new(cx, &parts)
    }

    fn remember(self, cx: &mut Context, key: Value, hash: i64, result: Value) -> Result<()> {
        let results = self.results(cx);
        results.insert_hashed(cx, key, hash, result)?;
        if self.capacity(cx).is_some_and(|capacity| results.len(cx) > capacity) {
            results.pop_first(cx);
        }
        Ok(())
    }
}

/// Stands between the positional and the named arguments in a key.
static SEPARATOR: ClassDef = ClassDef::new("_Separator").module("functools").sealed();

#[natives]
impl CachedFunctionMembers {
    fn __new__<'v>(
        cx: &mut Context<'v>,
        cls: Class<'v>,
        function: Value<'v>,
        maxsize: OrNone<Clamped>,
        typed: bool,
        make_info: Value<'v>,
    ) -> Result<CachedFunction<'v>> {
        if !cx.is_callable(function) {
            return Err(cx.type_error("the first argument must be callable"));
        }
        let (capacity, zero) = (maxsize.0.map(|size| size.0.max(0)).into_value(cx), Value::int(0));
        CachedFunction::create_as(
            cx,
            cls,
            &[function, *Dict::new(cx), capacity, Value::bool(typed), make_info, zero, zero],
        )
    }

    fn __call__<'v>(cx: &mut Context<'v>, this: CachedFunction<'v>, args: Args<'_, 'v>) -> Result<Step<'v>> {
        let (results, capacity) = (this.results(cx), this.capacity(cx));
        if capacity == Some(0) {
            this.set_misses(cx, this.misses(cx) + 1);
            return cx.start_call(this.function(cx), args);
        }
        let key = this.key_for(cx, args);
        let hash = cx.hash(key)?;
        let known = if capacity.is_some() {
            results.move_to_end(cx, key, hash, true)
        } else {
            results.get_hashed(cx, key, hash)
        };
        if let Some(result) = known? {
            this.set_hits(cx, this.hits(cx) + 1);
            return Ok(Step::done(result));
        }
        this.set_misses(cx, this.misses(cx) + 1);
        let kept = [*this, key, *cx.int(hash)];
        cx.start_call(this.function(cx), args).then(cx, &kept, |cx, result, [this, key, hash]| {
            let result = result?;
            CachedFunction::from_slot(this).remember(cx, key, i64::from_slot(hash), result).map(|()| Step::done(result))
        })
    }

    /// The hits, the misses, the bound and the size of the cache.
    fn cache_info<'v>(cx: &mut Context<'v>, this: CachedFunction<'v>) -> Result<Step<'v>> {
        let figures = (this.hits(cx), this.misses(cx), this.capacity(cx), this.results(cx).len(cx)).into_value(cx);
        cx.start_call(this.make_info(cx), Args::new(Tuple::from_slot(figures).items()))
    }

    /// Empties the cache, and resets its counts.
    fn cache_clear<'v>(cx: &mut Context<'v>, this: CachedFunction<'v>) {
        this.results(cx).clear(cx);
        this.set_hits(cx, 0);
        this.set_misses(cx, 0);
    }

    fn __reduce__<'v>(cx: &mut Context<'v>, this: CachedFunction<'v>) -> Result<Value<'v>> {
        cx.get_attr(*this, cx.name("__qualname__"))
    }

    fn __copy__<'v>(this: CachedFunction<'v>) -> CachedFunction<'v> {
        this
    }

    fn __deepcopy__<'v>(this: CachedFunction<'v>, _memo: Value<'v>) -> CachedFunction<'v> {
        this
    }
}
