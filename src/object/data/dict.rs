//! Dicts: a [`Table`] whose keys may have guest methods for hashing and equality.

use super::table::Entry;
use crate::object::*;
use crate::text::Text;

handle! {
    /// A mapping that keeps its insertion order.
    Dict(Table) = "dict"
}

impl<'v> Dict<'v> {
    /// An empty dict.
    pub fn new(cx: &Context<'v>) -> Self {
        Self::from_table(cx, Table::default())
    }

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
        let hash = cx.hash_key(key, "dict key")?;
        match self.body(cx).probe(hash, |_, found| plain_equal(found, key)) {
            Probe::Found(position) => Ok((hash, Some(position))),
            Probe::Absent => Ok((hash, None)),
            Probe::Undecided(_) => Ok((hash, self.find_by_asking(cx, key, hash)?)),
        }
    }

    /// Guest code may change the table during a comparison, and then the search starts again.
    fn find_by_asking(self, cx: &mut Context, key: Value, hash: i64) -> Result<Option<usize>> {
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
                cx.same_or_equal(candidate, key)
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
        Ok(self.find(cx, key)?.1.map(|position| cx.pin(self.body(cx).entries[position].value)))
    }

    /// Gives a key a value.
    #[inline]
    pub fn insert(self, cx: &mut Context, key: Value, value: Value) -> Result<()> {
        match self.find(cx, key)? {
            (_, Some(position)) => self.body_mut(cx).entries[position].value = value.raw(),
            (hash, None) => self.append_within_limit(cx, hash, key, value)?,
        }
        Ok(())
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
