//! Globals. A site caches the address of the value in its dict, so it checks nothing.

use crate::exec::prelude::*;

pub struct Cache(*mut Raw);

/// The same, and the dict, for the write barrier.
pub struct StoreCache(Cache, Raw);

fn undefined(cx: &mut Context, at: Position, name: Name) -> Thrown {
    super::variable::empty(cx, at, &name.to_string(), &classes::NAME_ERROR, format!("name '{name}' is not defined"))
}

pub fn load(cx: &mut Context<'static>, at: Position, name: Name<'static>) -> Result<Raw> {
    let code = at.locate(cx).0;
    match (code.globals().get_name(cx, name).or_else(|| code.builtins().get_name(cx, name)), cx.dialect) {
        (Some(value), _) => Ok(value),
        (None, Some(dialect)) => (dialect.missing_global)(cx, code, name),
        (None, None) => Err(undefined(cx, at, name)),
    }
}

pub fn store(cx: &mut Context, at: Position, name: Name, value: Raw) {
    at.locate(cx).0.globals().set_name(cx, name, value);
}

pub fn delete(cx: &mut Context<'static>, at: Position, name: Name) -> Result<Raw> {
    at.locate(cx).0.globals().remove_name(cx, name).ok_or_else(|| undefined(cx, at, name))
}

fn find_in(cx: &Context, election: &Election, dict: Dict, name: Name, cache: &mut Cache) -> bool {
    election.watch_name(cx, dict, name);
    dict.address_of(cx, name).map(|address| *cache = Cache(address)).is_some()
}

pub fn find_own(cx: &Context, election: &Election, name: Name, cache: &mut StoreCache) -> bool {
    let globals = election.code(cx).globals();
    cache.1 = *globals;
    find_in(cx, election, globals, name, &mut cache.0)
}

pub fn find(cx: &Context, election: &Election, name: Name, cache: &mut Cache) -> bool {
    let code = election.code(cx);
    [code.globals(), code.builtins()].into_iter().any(|dict| find_in(cx, election, dict, name, cache))
}

#[inline(always)]
pub fn load_cached(cache: &Cache) -> Fast<Raw> {
    // SAFETY: the site is reset before the entry moves or goes.
    Ok(unsafe { *cache.0 })
}

#[inline(always)]
pub fn store_cached(cx: &Context, value: Raw, StoreCache(cache, globals): &StoreCache) -> Fast<()> {
    cx.heap.note_store(*globals);
    // SAFETY: as in `load_cached`.
    unsafe { *cache.0 = value };
    Ok(())
}
