//! The forms of a family, and where their operands lie.

use super::model::{Family, Origin, Product};

/// The handler's address, the form, the case and the counter.
const PREFIX_BYTES: usize = 12;

/// A family with the origins of its operands fixed.
pub struct Layout<'a> {
    pub family: &'a Family,
    /// The origin and the offset of each operand.
    pub operands: Vec<(Origin, usize)>,
    pub cache: usize,
    pub size: usize,
}

/// One way to conclude. The name is a variant of `isa::Conclusion`.
#[derive(Clone, Copy)]
pub struct Ending {
    pub conclusion: &'static str,
    pub is_back_edge: bool,
}

impl Origin {
    fn bytes(self) -> usize {
        match self {
            Self::Slot | Self::Address | Self::Number => 4,
            Self::Constant | Self::Name | Self::Reach => 8,
            Self::Absent | Self::Flag => 0,
        }
    }
}

impl Family {
    /// A layout for each mix of origins. Two operands that are both constant are too rare for one.
    pub fn layouts(&self) -> Vec<Layout<'_>> {
        let mut mixes = vec![Vec::new()];
        for operand in &self.operands {
            let extend = |mix: &Vec<Origin>| {
                operand.origins.iter().map(|&origin| [mix, &[origin][..]].concat()).collect::<Vec<_>>()
            };
            mixes = mixes.iter().flat_map(extend).collect();
        }
        mixes.retain(|mix| self.product == Product::Nothing || !mix.starts_with(&[Origin::Constant; 2]));
        // A receiver comes from `LoadMethod`, which puts the callee in a slot too.
        let is_optional =
            |index: usize| self.operands.get(index).is_some_and(|operand| operand.origins.contains(&Origin::Absent));
        mixes.retain(|mix| !(is_optional(1) && mix.starts_with(&[Origin::Constant, Origin::Slot])));
        mixes.iter().map(|mix| self.layout(mix)).collect()
    }

    /// The first small operand fills the prefix's word, and the others follow the aligned parts.
    fn layout(&self, origins: &[Origin]) -> Layout<'_> {
        let mut operands: Vec<_> = origins.iter().map(|&origin| (origin, 0)).collect();
        let mut end = PREFIX_BYTES;
        let mut take = |bytes: usize| {
            end = end.next_multiple_of(bytes.clamp(1, 8)) + bytes;
            end - bytes
        };
        let mut unplaced: Vec<_> = operands.iter_mut().filter(|(origin, _)| origin.bytes() > 0).collect();
        let first_small = unplaced.iter().position(|(origin, _)| origin.bytes() == 4).map(|at| unplaced.remove(at));
        unplaced.sort_by_key(|(origin, _)| origin.bytes() == 4);
        first_small.into_iter().chain(unplaced).for_each(|(origin, offset)| *offset = take(origin.bytes()));
        let cache = self.cache.as_ref().map_or(0, |&(_, bytes)| take(bytes));
        let tail = match self.product {
            Product::Nothing => 0,
            Product::Value | Product::Truth | Product::Jump => 4,
            Product::Item => 12,
        };
        Layout { family: self, operands, cache, size: (end + tail).next_multiple_of(8) }
    }

    pub fn endings(&self) -> Vec<Ending> {
        let (stores, jumps): (&[_], &[_]) = match self.product {
            Product::Nothing => (&["Discard"], &[]),
            Product::Value => (&["Store"], &[]),
            Product::Truth => (&["Store", "StoreNegation"], &["JumpIfTrue", "JumpIfFalse"]),
            Product::Item => (&[], &["Next"]),
            Product::Jump => (&[], &["JumpIfTrue"]),
        };
        let all = stores.iter().chain(jumps).map(|&conclusion| Ending { conclusion, is_back_edge: false });
        all.chain(jumps.iter().map(|&conclusion| Ending { conclusion, is_back_edge: true })).collect()
    }
}
