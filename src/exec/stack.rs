//! The arena of frames.
//!
//! The collector reads it as a row of values, up to the top. A slot is not cleared before its
//! first write, so it may hold a stale value. Invariant: no word of the arena refers to a freed
//! object, because each collection marks all below the top and clears all above it.

use bumpalo::Bump;

use super::frame::{Frame, Position, Room, Slots, Vacancy};
use super::hidden::{self, Hidden};
use super::site::Site;
use crate::object::*;

/// A frame of up to this many bytes fits wherever a [`Room`] lets a frame start.
pub(super) const MAX_SMALL_FRAME: usize = 4096;
const FIRST_CHUNK: usize = 32 << 10;
const LARGEST_CHUNK: usize = 1 << 20;
const DEFAULT_CALL_LIMIT: u32 = 1000;

struct Chunk {
    _memory: Bump,
    start: Slots,
    end: Slots,
    /// The top when the frames last went on into the next chunk.
    left_at: Slots,
}

pub(super) struct Stack {
    chunks: Vec<Chunk>,
    /// The innermost frame is in this chunk or an earlier one: a return does not update it.
    reached: usize,
    /// The innermost frame, whenever something other than a fast case is running.
    pub position: Position,
    pub call_limit: u32,
}

impl Chunk {
    fn new(bytes: usize) -> Self {
        let memory = Bump::new();
        let words = memory.alloc_slice_fill_copy(bytes / 8, Value::int(0)).as_mut_ptr_range();
        Self { _memory: memory, start: Slots(words.start), end: Slots(words.end), left_at: Slots(words.start) }
    }

    fn bytes(&self) -> usize {
        self.end.0.addr() - self.start.0.addr()
    }

    /// The slots from the start to `top`, and the rest.
    fn split(&mut self, top: Slots) -> (&mut [Raw], &mut [Raw]) {
        // SAFETY: the chunk owns these words, and no handler is using a frame during a collection.
        unsafe { std::slice::from_raw_parts_mut(self.start.0, self.bytes() / 8) }
            .split_at_mut((top.0.addr() - self.start.0.addr()) / 8)
    }

    /// The bytes that a [`Room`] has for a frame that starts here, if the frame fits.
    fn room_at(&self, frame: Slots, bytes: usize) -> Option<usize> {
        let left = self.end.0.addr().checked_sub(frame.0.addr())?;
        (left >= bytes.max(MAX_SMALL_FRAME)).then(|| left - MAX_SMALL_FRAME)
    }
}

impl Stack {
    /// A stack with one hidden frame, which stands for the host.
    pub fn new() -> Self {
        Self::with_room(FIRST_CHUNK, DEFAULT_CALL_LIMIT)
    }

    /// The same with a first chunk of this size, for this many nested calls.
    pub fn with_room(bytes: usize, call_limit: u32) -> Self {
        let chunk = Chunk::new(bytes);
        let room = Room::new(call_limit, bytes - MAX_SMALL_FRAME);
        // SAFETY: the chunk is empty, and the room is what is left of it.
        let vacancy = unsafe { Vacancy::new(Position { site: Site::NOWHERE, frame: Frame::NONE }, chunk.start, room) };
        Self { chunks: vec![chunk], reached: 0, position: hidden::occupy(vacancy, Hidden::Exit), call_limit }
    }

    fn chunk_of(&self, frame: Frame) -> usize {
        let holds = |chunk: &Chunk| (chunk.start..chunk.end).contains(&frame.slots(0));
        self.chunks[..=self.reached].iter().rposition(holds).expect("a frame is in the arena")
    }

    pub fn trace(&mut self, top: Slots, marker: &mut Marker) {
        let current = self.chunk_of(self.position.frame);
        self.chunks[current].left_at = top;
        // One chunk is kept spare, unless it was made for some outsize frames.
        let keeps_spare = self.chunks.get(current + 1).is_some_and(|spare| spare.bytes() <= LARGEST_CHUNK);
        self.chunks.truncate(current + 1 + usize::from(keeps_spare));
        for (index, chunk) in self.chunks.iter_mut().enumerate().take(self.reached + 1) {
            marker.count(chunk.bytes());
            let (live, dead) = chunk.split(if index > current { chunk.start } else { chunk.left_at });
            marker.mark_all(live);
            dead.fill(Value::int(0));
        }
        self.reached = current;
    }
}

impl Context<'_> {
    /// Finds a place for a frame above the caller's whole frame, in another chunk if need be.
    /// `calls` is one for a guest frame and zero for a hidden one.
    #[inline]
    pub(super) fn make_vacancy(
        &mut self,
        caller: Position,
        calls: u32,
        parameters: usize,
        bytes: usize,
    ) -> Result<Vacancy> {
        let room = caller.frame.header().room;
        let calls = room.calls().checked_sub(calls).ok_or_else(|| self.too_deep())?;
        let floor = caller.frame_end(self);
        let mut start = floor.plus(parameters as isize);
        let distance = start.0.addr() - caller.frame.slots(0).0.addr();
        let left =
            room.bytes().checked_sub(distance).filter(|left| left + MAX_SMALL_FRAME >= bytes).unwrap_or_else(|| {
                let chunk = self.next_chunk(caller.frame, floor, parameters * 8 + bytes.max(MAX_SMALL_FRAME));
                start = chunk.start.plus(parameters as isize);
                chunk.room_at(start, bytes).expect("the chunk was chosen to fit")
            });
        // SAFETY: `left` is what remains of the chunk beyond the slack for a small frame.
        Ok(unsafe { Vacancy::new(caller, start, Room::new(calls, left)) })
    }

    #[cold]
    fn next_chunk(&mut self, caller: Frame, floor: Slots, wanted: usize) -> &Chunk {
        let stack = &mut self.engine.stack;
        let current = stack.chunk_of(caller);
        stack.chunks[current].left_at = floor;
        if stack.chunks.get(current + 1).is_none_or(|next| next.bytes() < wanted) {
            let bytes = (stack.chunks[current].bytes() * 2).min(LARGEST_CHUNK).max(wanted);
            stack.chunks.truncate(current + 1);
            stack.chunks.push(Chunk::new(bytes));
            self.heap.charge(bytes);
            stack.reached = current + 1;
        }
        stack.reached = stack.reached.max(current + 1);
        &stack.chunks[current + 1]
    }
}
