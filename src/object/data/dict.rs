//! Dicts: a [`Table`] whose keys may have guest methods for hashing and equality.

use super::table::Entry;
use crate::object::*;
use crate::text::Text;

handle! {
    /// A mapping that keeps its insertion order.
    Dict(Table) = "dict"
}

/// A key with a hash and an equality that a language chose. Unless it is a string or a small
/// integer, its hash must differ from all of theirs, since sites look those up by the core's rules.
#[derive(Clone, Copy)]
pub struct CustomKey<'v> {
    /// The key.
    pub key: Value<'v>,
    /// Its hash, which is not -1.
    pub hash: i64,
    /// Whether a stored key with that hash is this one.
    pub equal: fn(&mut Context, Value, Value) -> Result<bool>,
}

impl<'v> Dict<'v> {
    /// An empty dict.
    pub fn new(cx: &Context<'v>) -> Self {
        Self(cx.pin(cx.allocate(ShapeId::DICT, Table::default())))
    }

    #[inline]
    pub(crate) fn from_table(cx: &Context<'v>, table: Table) -> Self {
        cx.heap.charge(table.bytes());
        Self(cx.pin(cx.allocate(ShapeId::DICT, table)))
    }

    /// A dict with the same entries.
    pub fn copy<'w>(self, cx: &mut Context<'w>) -> Result<Dict<'w>> {
        cx.reserve(self.body(cx).bytes(), 1)?;
        Ok(Dict::from_table(cx, self.body(cx).duplicate()))
    }

    /// The number of entries.
    #[inline(always)]
    pub fn len(self, cx: &Context) -> usize {
        self.body(cx).live as usize
    }

    /// The keys and values, in order. Pin one to keep it past the borrow.
    pub fn entries<'a>(self, cx: &'a Context) -> impl DoubleEndedIterator<Item = (Value<'a>, Value<'a>)> + use<'a> {
        let table = self.body(cx);
        table.entries[table.first as usize..].iter().filter_map(|entry| Some((entry.key.bound()?, entry.value)))
    }

    /// The first entry at or after a position, which is then moved past it. Start at 0.
    #[inline]
    pub fn next_entry<'w>(self, cx: &Context<'w>, position: &mut usize) -> Option<(Value<'w>, Value<'w>)> {
        let found = self.body(cx).next_live(*position)?;
        let entry = self.body(cx).entries[found];
        *position = found + 1;
        Some((cx.pin(entry.key), cx.pin(entry.value)))
    }

    /// The hash of a key, and its position if it is there.
    #[inline]
    fn find(self, cx: &mut Context, key: Value) -> Result<(i64, Option<usize>)> {
        let hash = Self::hash_key(cx, key)?;
        Ok((hash, self.find_hashed(cx, key, hash)?))
    }

    /// The hash of a key, with an error that speaks of dicts if it has none.
    #[inline]
    pub fn hash_key(cx: &mut Context, key: Value) -> Result<i64> {
        cx.hash_key(key, "dict key")
    }

    #[inline]
    fn find_hashed(self, cx: &mut Context, key: Value, hash: i64) -> Result<Option<usize>> {
        match self.body(cx).probe(hash, |_, found| plain_equal(found, key)) {
            Probe::Found(position) => Ok(Some(position)),
            Probe::Absent => Ok(None),
            Probe::Undecided(_) => {
                self.find_by_asking(cx, CustomKey { key, hash, equal: |cx, one, other| cx.same_or_equal(one, other) })
            }
        }
    }

    /// Guest code may change the table during a comparison, and then the search starts again.
    fn find_by_asking(self, cx: &mut Context, CustomKey { key, hash, equal }: CustomKey) -> Result<Option<usize>> {
        let mut refused = 0;
        loop {
            let (table, mut offered) = (self.body(cx), 0);
            let position = match table.probe(hash, |_, _| {
                offered += 1;
                (offered <= refused).then_some(false)
            }) {
                Probe::Absent => return Ok(None),
                Probe::Found(position) | Probe::Undecided(position) => position,
            };
            let (candidate, version) = (table.entries[position].key, table.version);
            let is_equal = cx.scope(|cx| {
                let candidate = cx.pin(candidate);
                cx.poll()?;
                equal(cx, candidate, key)
            })?;
            match (self.body(cx).version == version, is_equal) {
                (true, true) => return Ok(Some(position)),
                (true, false) => refused += 1,
                (false, _) => refused = 0,
            }
        }
    }

    /// The value of a key.
    #[inline]
    pub fn get<'w>(self, cx: &mut Context<'w>, key: Value) -> Result<Option<Value<'w>>> {
        Self::hash_key(cx, key).and_then(|hash| self.get_hashed(cx, key, hash))
    }

    /// [`Dict::get`] for a key whose hash is known.
    #[inline]
    pub fn get_hashed<'w>(self, cx: &mut Context<'w>, key: Value, hash: i64) -> Result<Option<Value<'w>>> {
        Ok(self.find_hashed(cx, key, hash)?.map(|position| cx.pin(self.body(cx).entries[position].value)))
    }

    /// Gives a key a value.
    #[inline]
    pub fn insert(self, cx: &mut Context, key: Value, value: Value) -> Result<()> {
        Self::hash_key(cx, key).and_then(|hash| self.insert_hashed(cx, key, hash, value))
    }

    /// [`Dict::insert`] for a key whose hash is known.
    #[inline]
    pub fn insert_hashed(self, cx: &mut Context, key: Value, hash: i64, value: Value) -> Result<()> {
        match self.find_hashed(cx, key, hash)? {
            Some(position) => self.body_mut(cx).entries[position].value = value.raw(),
            None => self.append_within_limit(cx, hash, key, value)?,
        }
        Ok(())
    }

    /// [`Dict::get`] by a language's own rules.
    pub fn get_custom<'w>(self, cx: &mut Context<'w>, key: CustomKey) -> Result<Option<Value<'w>>> {
        Ok(self.find_by_asking(cx, key)?.map(|position| cx.pin(self.body(cx).entries[position].value)))
    }

    /// [`Dict::insert`] by a language's own rules.
    pub fn insert_custom(self, cx: &mut Context, key: CustomKey, value: Value) -> Result<()> {
        match self.find_by_asking(cx, key)? {
            Some(position) => self.body_mut(cx).entries[position].value = value.raw(),
            None => self.append_within_limit(cx, key.hash, key.key, value)?,
        }
        Ok(())
    }

    /// [`Dict::remove`] by a language's own rules.
    pub fn remove_custom<'w>(self, cx: &mut Context<'w>, key: CustomKey) -> Result<Option<Value<'w>>> {
        Ok(self.find_by_asking(cx, key)?.map(|position| self.take(cx, position).1))
    }

    /// Replaces the value of the entry that [`Dict::next_entry`] gave when it left this position.
    pub fn replace_before(self, cx: &mut Context, position: usize, value: Value) {
        let entry = self.body_mut(cx).entries.get_mut(position.wrapping_sub(1));
        if let Some(entry) = entry.filter(|entry| entry.key.bound().is_some()) {
            entry.value = value.raw();
        }
    }

    /// Makes a key the last or the first, in amortised constant time, and returns its value.
    pub fn move_to_end<'w>(self, cx: &mut Context<'w>, key: Value, hash: i64, last: bool) -> Result<Option<Value<'w>>> {
        let Some(position) = self.find_hashed(cx, key, hash)? else { return Ok(None) };
        let table = self.body(cx);
        if position == if last { table.entries.len() - 1 } else { table.first as usize } {
            return Ok(Some(cx.pin(table.entries[position].value)));
        }
        let (key, value) = self.take(cx, position);
        if last {
            self.append(cx, hash, key, value);
        } else {
            self.body_mut(cx).push_front(hash, key, value);
            cx.changed(*self);
        }
        Ok(Some(value))
    }

    /// A number that changes whenever a key comes, goes or moves.
    pub fn version(self, cx: &Context) -> u32 {
        self.body(cx).version
    }

    /// Whether every key, with its hash and its value, passes a test. Each has a poll and a scope of its own.
    #[inline]
    pub fn all(
        self,
        cx: &mut Context,
        mut test: impl for<'w> FnMut(&mut Context<'w>, Value<'w>, i64, Value<'w>) -> Result<bool>,
    ) -> Result<bool> {
        cx.spend(self.body(cx).entries.len());
        let mut position = 0;
        loop {
            cx.poll()?;
            let Some(found) = self.body(cx).next_live(position) else { return Ok(true) };
            let Entry { hash, key, value } = self.body(cx).entries[found];
            if !cx.scope(|cx| test(cx, cx.pin(key), hash, cx.pin(value)))? {
                return Ok(false);
            }
            position = found + 1;
        }
    }

    /// Adds the entries of another dict.
    pub fn merge(self, cx: &mut Context, other: Dict) -> Result<()> {
        let (len, bytes) = (other.len(cx), other.body(cx).bytes());
        if self.len(cx) == 0 && other.body(cx).entries.capacity() <= len * 3 {
            cx.reserve(bytes, 1)?;
            cx.heap.charge(bytes);
            cx.spend(len);
            let (mut table, version) = (other.body(cx).duplicate(), self.version(cx));
            table.version = version.wrapping_add(1);
            *self.body_mut(cx) = table;
            cx.changed(*self);
            return Ok(());
        }
        let insert = other
            .all(cx, |cx, key, hash, value| self.insert_hashed(cx, key, hash, value).map(|()| other.len(cx) == len));
        if insert? { Ok(()) } else { Err(cx.error(&classes::RUNTIME_ERROR, "dict mutated during update")) }
    }

    /// The value of a key, which is first given `default` if it has none.
    pub fn get_or_insert<'w>(self, cx: &mut Context<'w>, key: Value, default: Value) -> Result<Value<'w>> {
        match self.find(cx, key)? {
            (_, Some(position)) => Ok(cx.pin(self.body(cx).entries[position].value)),
            (hash, None) => self.append_within_limit(cx, hash, key, default).map(|()| cx.pin(default)),
        }
    }

    #[inline]
    fn append_within_limit(self, cx: &mut Context, hash: i64, key: Value, value: Value) -> Result<()> {
        if self.body(cx).is_full() {
            cx.reserve(self.body(cx).next_capacity(), size_of::<Entry>())?;
        }
        self.append(cx, hash, key, value);
        Ok(())
    }

    #[inline]
    fn append(self, cx: &mut Context, hash: i64, key: Value, value: Value) {
        let table = self.body_mut(cx);
        if table.is_full() {
            let before = table.bytes();
            table.rebuild(table.next_capacity());
            cx.heap.charge(self.body(cx).bytes().saturating_sub(before));
            cx.changed(*self);
        }
        self.body_mut(cx).push(hash, key, value);
        self.report_key(cx, hash);
    }

    #[inline(always)]
    fn report_key(self, cx: &mut Context, hash: i64) {
        if self.header().is_some_and(|header| header.has(Flag::Watched)) {
            cx.key_changed(*self, hash);
        }
    }

    fn take<'w>(self, cx: &mut Context<'w>, position: usize) -> (Value<'w>, Value<'w>) {
        let entry = self.body_mut(cx).remove(position);
        self.report_key(cx, entry.hash);
        (cx.pin(entry.key), cx.pin(entry.value))
    }

    /// Removes a key, and returns its value.
    pub fn remove<'w>(self, cx: &mut Context<'w>, key: Value) -> Result<Option<Value<'w>>> {
        Ok(self.find(cx, key)?.1.map(|position| self.take(cx, position).1))
    }

    /// Removes the last entry.
    pub fn pop<'w>(self, cx: &mut Context<'w>) -> Option<(Value<'w>, Value<'w>)> {
        self.body(cx).entries.len().checked_sub(1).map(|last| self.take(cx, last))
    }

    /// Removes the first entry.
    pub fn pop_first<'w>(self, cx: &mut Context<'w>) -> Option<(Value<'w>, Value<'w>)> {
        self.body(cx).next_live(0).map(|first| self.take(cx, first))
    }

    /// Removes every entry.
    pub fn clear(self, cx: &mut Context) {
        self.body_mut(cx).clear();
        cx.changed(*self);
    }

    /// Where a name's value lies, until the dict reports a change to itself or to that key.
    #[inline]
    pub(crate) fn address_of(self, cx: &Context, name: Name) -> Option<*mut Raw> {
        let table = self.body(cx);
        let entry = table.entries.as_ptr().wrapping_add(table.find_str(name.as_str())?);
        Some(entry.cast_mut().wrapping_byte_add(std::mem::offset_of!(Entry, value)).cast())
    }

    /// The position of a name, which takes the place of a plain string that is equal to it.
    pub(crate) fn intern_key(self, cx: &Context, name: Name) -> Option<usize> {
        let table = self.body(cx);
        let position =
            table.find_str(name.as_str()).filter(|&position| Str::exact(table.entries[position].key).is_some())?;
        cx.heap.note_store(*self);
        // SAFETY: the entry is there. Only electors call this, and they hold no borrow of a table.
        unsafe { (*table.entries.as_ptr().cast_mut().add(position)).key = name.raw() };
        Some(position)
    }

    /// The value of a name. Like the other methods for names, it runs no guest code.
    #[inline]
    pub fn get_name<'w>(self, cx: &Context<'w>, name: Name) -> Option<Value<'w>> {
        let table = self.body(cx);
        table.find_str(name.as_str()).map(|position| cx.pin(table.entries[position].value))
    }

    /// Gives a name a value.
    pub fn set_name(self, cx: &mut Context, name: Name, value: Value) {
        match self.body(cx).find_str(name.as_str()) {
            Some(position) => self.body_mut(cx).entries[position].value = value.raw(),
            None => self.append(cx, name.as_str().hash(), *name, value),
        }
    }

    /// Removes a name, and returns its value.
    pub fn remove_name<'w>(self, cx: &mut Context<'w>, name: Name) -> Option<Value<'w>> {
        self.body(cx).find_str(name.as_str()).map(|position| self.take(cx, position).1)
    }

    /// [`Dict::get_name`] by text.
    pub fn get_str<'w>(self, cx: &Context<'w>, name: impl AsRef<Text>) -> Option<Value<'w>> {
        self.get_name(cx, cx.name(name))
    }

    /// [`Dict::set_name`] by text.
    pub fn set_str<'w>(self, cx: &mut Context<'w>, name: impl AsRef<Text>, value: impl IntoValue<'w>) {
        let (name, value) = (cx.name(name), value.into_value(cx));
        self.set_name(cx, name, value);
    }
}
