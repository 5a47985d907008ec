//! A function's threaded code, and what it says about a frame that is running it.

use std::cell::{OnceCell, RefCell, UnsafeCell};

use foldhash::HashMap;

use super::extent::Region;
use super::hidden;
use super::prelude::*;
use super::stack::MAX_SMALL_FRAME;
use super::waiting;
use crate::bytecode::ExtentKind;
use crate::lower::{self, FrameLayout, Literal, Pause, Purpose, Row, Slot};

/// Past this, a routine is likely to run once, and an index of its rows would not pay.
const MAX_INDEXED_WORDS: usize = 4096;

pub(super) struct Routine {
    words: Box<[UnsafeCell<u64>]>,
    pub frame_bytes: usize,
    pub layout: FrameLayout,
    /// One for each site, in order.
    pub rows: Vec<Row>,
    /// For each word, the number of its row. It is made on first use, and is empty if the routine is long.
    rows_by_word: OnceCell<Box<[u16]>>,
    /// One for each extent.
    pub regions: Vec<Region>,
    pub waiting: waiting::Table,
    pub literals: Vec<(u32, Literal)>,
    /// The end of each site where a frame can be captured. All routines of a code have the same ones.
    pub pauses: Vec<(u32, Pause)>,
    /// Whether any of it runs while handling an exception.
    pub handles: bool,

    /// What the caches of its calls point to.
    pub plans: RefCell<HashMap<Site, Box<[usize]>>>,
}

/// A code's routine for each [`Purpose`], once it has been wanted.
#[derive(Default)]
pub(crate) struct Routines([OnceCell<Box<Routine>>; Purpose::ALL.len()]);

impl Routines {
    pub(super) fn get(&self, purpose: Purpose) -> Option<&Routine> {
        self.0[purpose as usize].get().map(|routine| &**routine)
    }

    fn holding(&self, place: Site) -> Option<&Routine> {
        self.0.iter().filter_map(OnceCell::get).find(|routine| routine.holds(place)).map(|routine| &**routine)
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().filter_map(OnceCell::get).map(|routine| routine.bytes()).sum()
    }
}

impl Routine {
    fn new(cx: &Context, code: Code, purpose: Purpose) -> Result<Self> {
        let function = code.bytecode();
        let graph = lower::lower(function, purpose, code.fixed().is_demanded);
        let lower::Encoded { mut bytes, rows, literals, handlers, pauses } = lower::finalize(&graph, function);
        let mut values = HashMap::default();
        for &(offset, literal) in &literals {
            let value = match values.get(&literal) {
                Some(&known) => known,
                None => *values.entry(literal).or_insert(code.retain(cx, evaluate(cx, code, &graph.frame, literal)?)),
            };
            bytes[offset as usize..][..8].copy_from_slice(&value.bits().to_ne_bytes());
        }
        let regions = function.extents.iter().zip(handlers).map(|(extent, handler)| {
            let above = graph.frame.offset(Slot::Temporary(extent.depth));
            Region { kind: extent.kind, parent: extent.parent, above, handler }
        });
        let routine = Self {
            regions: regions.collect(),
            waiting: OnceCell::new(),
            words: bytes.as_chunks().0.iter().map(|&word| UnsafeCell::new(u64::from_ne_bytes(word))).collect(),
            frame_bytes: graph.frame.bytes(),
            layout: graph.frame,
            rows,
            rows_by_word: OnceCell::new(),
            literals,
            pauses,
            handles: function.extents.iter().any(|extent| extent.kind == ExtentKind::Handling),

            plans: RefCell::default(),
        };
        cx.engine.prepare(routine.rows.iter().map(|row| routine.site(row.offset)));
        cx.heap.charge(routine.bytes());
        Ok(routine)
    }

    fn bytes(&self) -> usize {
        let waiting = self.waiting.get().map_or(0, |table| size_of_val(&**table));
        size_of_val(&*self.words) + size_of_val(&*self.rows) + size_of_val(&*self.literals) + waiting
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    /// The number of the word that a place is in or just after.
    #[inline(always)]
    pub fn word_before(&self, place: Site) -> usize {
        (self.offset_of(place) - 1) / 8
    }

    #[inline(always)]
    fn holds(&self, place: Site) -> bool {
        self.offset_of(place).wrapping_sub(1) < size_of_val(&*self.words)
    }

    pub fn is_small(&self) -> bool {
        self.frame_bytes <= MAX_SMALL_FRAME
    }

    #[inline(always)]
    pub fn site(&self, offset: u32) -> Site {
        // SAFETY: offsets come from the rows and the handlers, and the words never move.
        unsafe { Site::new(self.words.as_ptr().cast_mut().cast()) }.plus(offset as isize)
    }

    #[inline(always)]
    pub fn offset_of(&self, place: Site) -> usize {
        place.address().wrapping_sub(self.site(0).address())
    }

    /// The row of the site that a place is in, or at the end of.
    #[inline(always)]
    pub fn row(&self, place: Site) -> &Row {
        let known = self.rows_by_word.get().and_then(|rows| rows.get(self.word_before(place)));
        &self.rows[known.map_or_else(|| self.search_rows(place), |&row| row.into())]
    }

    #[cold]
    fn search_rows(&self, place: Site) -> usize {
        let search = |offset: usize| self.rows.partition_point(|row| (row.offset as usize) < offset) - 1;
        let words = if self.words.len() <= MAX_INDEXED_WORDS { self.words.len() } else { 0 };
        self.rows_by_word.get_or_init(|| (1..=words).map(|word| search(word * 8) as u16).collect());
        search(self.offset_of(place))
    }

    /// Whether a frame at this place is a generator's or a copy of one, and is not the call that makes one.
    #[inline(always)]
    pub fn is_generating(&self, place: Site) -> bool {
        self.layout.is_generator && self.offset_of(place) >= self.site(0).form().size
    }
}

fn evaluate<'v>(cx: &Context<'v>, code: Code, frame: &FrameLayout, literal: Literal) -> Result<Value<'v>> {
    let function = code.bytecode();
    Ok(match literal {
        Literal::Constant(id) => cx.constant(&function.constants[id.index()])?,
        Literal::Name(id) => *cx.name(&function.names[id.index()]),
        Literal::Code(id) => *Code::new(cx, function.functions[id.index()].clone(), code.globals(), code.builtins()),
        Literal::Captures(id) => *Bytes::new(cx, &frame.captures(&function.functions[id.index()])),
        Literal::Shared => *Bytes::new(cx, &frame.shared(function)),
        Literal::Bool(truth) => Value::bool(truth),
        Literal::None => Value::NONE,
        Literal::Unbound => Value::UNBOUND,
    })
}

impl<'v> Code<'v> {
    /// Its routine for a purpose, which is lowered on first use.
    #[inline]
    pub(super) fn routine(self, cx: &mut Context, purpose: Purpose) -> Result<&'v Routine> {
        self.fixed().routines.get(purpose).map_or_else(|| self.lower(cx, purpose), Ok)
    }

    #[cold]
    fn lower(self, cx: &mut Context, purpose: Purpose) -> Result<&'v Routine> {
        let (body, routine) = (self.fixed(), cx.scope(|cx| Routine::new(cx, self, purpose))?);
        cx.engine.counters.iter_mut().for_each(|counters| counters.codes.push(self.raw()));
        let parameters = body.bytecode.parameters;
        if purpose == Purpose::Call
            && routine.is_small()
            && parameters.is_simple()
            && let Some(arity) = Arity::new(parameters.count(), body.is_guarded)
        {
            body.entry.set(routine.site(0));
            body.arity.set(arity);
        }
        Ok(body.routines.0[purpose as usize].get_or_init(|| Box::new(routine)))
    }
}

impl Function<'_> {
    /// The code and the routine that a call of it is running, by the place that the call has reached.
    #[inline(always)]
    pub(super) fn locate(self, cx: &Context, place: Site) -> (Code<'static>, &'static Routine) {
        let code = self.body(cx).code;
        let within = |purpose| code.fixed().routines.get(purpose).filter(|routine| routine.holds(place));
        match within(Purpose::Call).or_else(|| within(Purpose::Resume)) {
            Some(routine) => (code, routine),
            None => self.locate_elsewhere(cx, place),
        }
    }

    #[inline(never)]
    fn locate_elsewhere(self, cx: &Context, place: Site) -> (Code<'static>, &'static Routine) {
        let within = |code: Code<'static>| Some((code, code.fixed().routines.holding(place)?));
        within(self.body(cx).code)
            .or_else(|| self.former_codes(cx).into_iter().find_map(within))
            .expect("a function keeps the code that its calls run")
    }
}

impl Position {
    /// The code and the routine of a frame that is not hidden.
    #[inline]
    pub fn locate(self, cx: &Context) -> (Code<'static>, &'static Routine) {
        self.frame.function().expect("the frame is not hidden").locate(cx, self.site)
    }

    #[inline]
    pub fn frame_end(self, cx: &Context) -> Slots {
        let bytes =
            self.frame.function().map_or(hidden::FRAME_BYTES, |function| function.locate(cx, self.site).1.frame_bytes);
        self.frame.slots(bytes as i32)
    }

    /// The generator that a frame of this routine belongs to. A copy of its frame belongs to none.
    #[inline(always)]
    pub(super) fn generator(self, routine: &Routine) -> Option<Generator<'static>> {
        routine.is_generating(self.site).then(|| Generator::exact(self.frame.locals().get(0)))?
    }

    /// The end of the slots that are in use.
    pub fn live_end(self, cx: &Context) -> Slots {
        let Some(function) = self.frame.function() else { return self.frame_end(cx) };
        let routine = function.locate(cx, self.site).1;
        self.frame.slots(routine.layout.offset(Slot::Temporary(routine.row(self.site).depth)))
    }
}
