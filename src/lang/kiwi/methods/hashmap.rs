//! The methods of hashmaps.

use heddle::*;

use crate::lang::kiwi::value::{deep_copy, hashmap};

#[natives]
impl Hashmaps {
    fn keys<'v>(cx: &mut Context<'v>, this: Dict) -> Result<List<'v>> {
        hashmap::keys(cx, this)
    }

    fn values<'v>(cx: &mut Context<'v>, this: Dict) -> Result<List<'v>> {
        cx.reserve(this.len(cx), size_of::<Value>())?;
        cx.spend(this.len(cx));
        Ok(List::from_vec(cx, this.entries(cx).map(|(_, value)| value).collect()))
    }

    fn has_key(cx: &mut Context, this: Dict, key: Value) -> Result<bool> {
        Ok(hashmap::get(cx, this, key)?.is_some())
    }

    #[intrinsic(DictGet)]
    fn get<'v>(cx: &mut Context<'v>, this: Dict, key: Value, default: Option<Value<'v>>) -> Result<Option<Value<'v>>> {
        Ok(hashmap::get(cx, this, key)?.or(default))
    }

    fn set<'v>(cx: &mut Context<'v>, this: Dict<'v>, key: Value, value: Value<'v>) -> Result<Dict<'v>> {
        let copy = deep_copy(cx, value)?;
        hashmap::insert(cx, this, key, copy).map(|()| this)
    }

    fn remove<'v>(cx: &mut Context, this: Dict<'v>, key: Value) -> Result<Dict<'v>> {
        hashmap::remove(cx, this, key).map(|_| this)
    }

    fn merge<'v>(cx: &mut Context, this: Dict<'v>, other: Dict) -> Result<Dict<'v>> {
        for (key, value) in hashmap::entries(cx, other) {
            cx.poll()?;
            hashmap::insert(cx, this, key, value)?;
        }
        Ok(this)
    }

    fn clear<'v>(cx: &mut Context, this: Dict<'v>) -> Dict<'v> {
        this.clear(cx);
        this
    }
}
