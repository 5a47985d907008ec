//! `Context`, and the one that is current.

use std::ops::RangeInclusive;

use heddle::*;

use super::calculator::{Calculator, MAX_EMAX, MAX_PREC, Settings};
use super::number::Number;
use super::operations::{ContextOperations, ContextTests};
use super::rounding::Rounding;
use super::signal_dict::{self, SignalDict};
use super::signals::Signals;
use super::{Decimal, convert, notation};

/// An instance of `Context`.
#[record(CONTEXT)]
pub(super) struct DecimalContext<'v> {
    data: Data<'v, Settings>,
}

pub(super) static CONTEXT: ClassDef = ClassDef::new("Context")
    .module("decimal")
    .fields(DecimalContext::FIELDS)
    .members(&[Members::ALL, Attributes::ALL, ContextOperations::ALL, ContextTests::ALL]);

static CURRENT: Key = Key::new();
/// `DefaultContext`, which new contexts start from.
pub(super) static PROTOTYPE: Key = Key::new();
/// A tuple of the module's ready-made contexts.
pub(super) static TEMPLATES: Key = Key::new();

impl<'v> DecimalContext<'v> {
    pub fn new(cx: &Context<'v>, settings: Settings) -> Self {
        Self::create(cx, &[*Data::new(cx, settings)])
    }

    #[inline]
    pub fn current(cx: &Context<'v>) -> Self {
        cx.stored(&CURRENT).map(Self::from_slot).unwrap_or_else(|| {
            let first = Self::new(cx, Settings { flags: Signals::NONE, ..default_settings(cx) });
            first.make_current(cx);
            first
        })
    }

    pub fn make_current(self, cx: &Context) {
        cx.store(&CURRENT, *self);
    }

    /// The context that an optional argument gives, or else the current one.
    #[inline]
    pub fn given(cx: &Context<'v>, OrNone(argument): OrNone<Value<'v>>) -> Result<Self> {
        let Some(argument) = argument else { return Ok(Self::current(cx)) };
        Self::of(cx, argument).ok_or_else(|| cx.type_error("optional argument must be a context"))
    }

    #[inline]
    pub fn settings(self, cx: &Context) -> Settings {
        *self.data(cx).get(cx)
    }

    #[inline]
    pub fn settings_mut<'a>(self, cx: &'a mut Context) -> &'a mut Settings {
        self.data(cx).get_mut(cx)
    }

    /// Sets the flags for some conditions, and raises if any is trapped.
    #[inline]
    pub fn report(self, cx: &mut Context, met: Signals) -> Result<()> {
        if met == Signals::NONE {
            return Ok(());
        }
        let settings = self.settings_mut(cx);
        settings.flags |= met.flags();
        let traps = settings.traps;
        if traps.has(met.flags()) { Err(met.raise(cx, traps)) } else { Ok(()) }
    }

    /// Works something out under this context, and reports what that met.
    #[inline]
    pub fn calculate<'w, T>(
        self,
        cx: &mut Context<'w>,
        work: impl FnOnce(&mut Calculator<'_, 'w>) -> Result<T>,
    ) -> Result<T> {
        let mut calculator = Calculator::new(cx, self.settings(cx));
        let (result, met) = (work(&mut calculator)?, calculator.met);
        self.report(cx, met).map(|()| result)
    }
}

fn default_settings(cx: &Context) -> Settings {
    cx.stored(&PROTOTYPE).map_or(Settings::DEFAULT, |prototype| DecimalContext::from_slot(prototype).settings(cx))
}

#[natives]
impl Members {
    /// A context like `DefaultContext`.
    fn __new__<'v>(cx: &mut Context<'v>, cls: Class<'v>, _arguments: Args<'_, 'v>) -> Result<DecimalContext<'v>> {
        DecimalContext::create_as(cx, cls, &[*Data::new(cx, default_settings(cx))])
    }

    /// Changes the settings that are given.
    fn __init__<'v>(
        cx: &mut Context<'v>,
        this: DecimalContext<'v>,
        #[named] prec: OrNone<Value<'v>>,
        #[named] rounding: OrNone<Rounding>,
        #[named] Emin: OrNone<Value<'v>>,
        #[named] Emax: OrNone<Value<'v>>,
        #[named] capitals: OrNone<Value<'v>>,
        #[named] clamp: OrNone<Value<'v>>,
        #[named] flags: OrNone<Value<'v>>,
        #[named] traps: OrNone<Value<'v>>,
    ) -> Result<()> {
        prec.0.map(|value| Attributes::set_prec(cx, this, Some(value))).transpose()?;
        rounding.0.map(|value| Attributes::set_rounding(cx, this, Some(value))).transpose()?;
        Emin.0.map(|value| Attributes::set_Emin(cx, this, Some(value))).transpose()?;
        Emax.0.map(|value| Attributes::set_Emax(cx, this, Some(value))).transpose()?;
        capitals.0.map(|value| Attributes::set_capitals(cx, this, Some(value))).transpose()?;
        clamp.0.map(|value| Attributes::set_clamp(cx, this, Some(value))).transpose()?;
        let settings = this.settings(cx);
        let traps = traps.0.map_or(Ok(settings.traps), |traps| signal_dict::read_list_or_dict(cx, traps))?;
        let flags = flags.0.map_or(Ok(settings.flags), |flags| signal_dict::read_list_or_dict(cx, flags))?;
        *this.settings_mut(cx) = Settings { traps, flags, ..settings };
        Ok(())
    }

    /// The call that makes such a context.
    fn __repr__(cx: &Context, this: DecimalContext) -> String {
        let Settings { precision, emin, emax, rounding, capitals, clamps, flags, traps } = this.settings(cx);
        let (rounding, capitals, clamp) = (rounding.name(), u8::from(capitals), u8::from(clamps));
        format!(
            "Context(prec={precision}, rounding={rounding}, Emin={emin}, Emax={emax}, capitals={capitals}, \
             clamp={clamp}, flags=[{}], traps=[{}])",
            flags.names(),
            traps.names()
        )
    }

    /// The class, and the arguments that make a copy.
    fn __reduce__<'v>(cx: &Context<'v>, this: DecimalContext<'v>) -> (Class<'v>, Tuple<'v>) {
        let Settings { precision, emin, emax, rounding, capitals, clamps, flags, traps } = this.settings(cx);
        let numbers = [emin, emax, capitals.into(), clamps.into()].map(|number| *cx.int(number));
        let signals = [flags, traps].map(|signals| signals.to_list(cx).into_value(cx));
        let arguments = [&[*cx.int(precision), *cx.str(rounding.name())][..], &numbers, &signals].concat();
        (cx.class_of(*this), Tuple::new(cx, &arguments))
    }

    /// Another context with the same settings and flags.
    fn copy<'v>(cx: &Context<'v>, this: DecimalContext<'v>) -> DecimalContext<'v> {
        DecimalContext::new(cx, this.settings(cx))
    }

    /// Another context with the same settings and flags.
    fn __copy__<'v>(cx: &Context<'v>, this: DecimalContext<'v>) -> DecimalContext<'v> {
        Self::copy(cx, this)
    }

    /// Lowers every flag.
    fn clear_flags(cx: &mut Context, this: DecimalContext) {
        this.settings_mut(cx).flags = Signals::NONE;
    }

    /// Turns every trap off.
    fn clear_traps(cx: &mut Context, this: DecimalContext) {
        this.settings_mut(cx).traps = Signals::NONE;
    }

    /// The least exponent that a subnormal result can have.
    fn Etiny(cx: &Context, this: DecimalContext) -> i64 {
        this.settings(cx).etiny()
    }

    /// The greatest exponent that a result with all its digits can have.
    fn Etop(cx: &Context, this: DecimalContext) -> i64 {
        this.settings(cx).etop()
    }

    /// Converts a value as `Decimal` does, and rounds it by this context.
    fn create_decimal<'v>(cx: &mut Context<'v>, this: DecimalContext<'v>, num: Option<Value<'v>>) -> Result<Number> {
        this.calculate(cx, |calculator| {
            let number = convert::from_any(calculator, num.unwrap_or(Value::int(0)), false)?;
            let room = calculator.settings.precision - i64::from(calculator.settings.clamps);
            let is_too_long =
                number.is_nan() && !number.coefficient.is_zero() && number.adjusted(calculator.cx)? >= room;
            if is_too_long { calculator.fail(Signals::SYNTAX) } else { calculator.fit(number) }
        })
    }

    /// Converts a float, and rounds it by this context.
    fn create_decimal_from_float<'v>(cx: &mut Context<'v>, this: DecimalContext<'v>, f: Value<'v>) -> Result<Number> {
        this.calculate(cx, |calculator| calculator.fit(convert::from_real(calculator.cx, f)?))
    }

    /// `a ** b`, modulo a third number if one is given.
    fn power(
        cx: &mut Context,
        this: DecimalContext,
        #[named] a: Number,
        #[named] b: Number,
        #[named] modulo: OrNone<Number>,
    ) -> Result<Number> {
        this.calculate(cx, |calculator| match modulo.0 {
            Some(modulus) => calculator.power_modulo(a, b, modulus),
            None => calculator.power(a, b),
        })
    }

    /// `x * y + z`, rounded once.
    fn fma(cx: &mut Context, this: DecimalContext, x: Number, y: Number, z: Number) -> Result<Number> {
        this.calculate(cx, |calculator| calculator.fma(x, y, z))
    }

    /// The number in scientific notation.
    fn to_sci_string(cx: &mut Context, this: DecimalContext, x: Number) -> Result<String> {
        notation::to_string(cx, &x, this.settings(cx).capitals, false)
    }

    /// The number with an exponent that is a multiple of three, if it needs one.
    fn to_eng_string(cx: &mut Context, this: DecimalContext, x: Number) -> Result<String> {
        notation::to_string(cx, &x, this.settings(cx).capitals, true)
    }

    /// The number itself.
    fn canonical<'v>(cx: &Context<'v>, _this: DecimalContext<'v>, x: Value<'v>) -> Result<Decimal<'v>> {
        Decimal::of(cx, x).ok_or_else(|| cx.type_error("argument must be a Decimal"))
    }

    /// Always true.
    fn is_canonical<'v>(cx: &Context<'v>, this: DecimalContext<'v>, x: Value<'v>) -> Result<bool> {
        Self::canonical(cx, this, x).map(|_| true)
    }

    /// The same number.
    fn copy_decimal(_this: DecimalContext, x: Number) -> Number {
        x
    }

    /// Ten.
    fn radix(_this: DecimalContext) -> Number {
        Number::integer(10)
    }
}

fn assigned<T>(cx: &Context, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| cx.error(&classes::ATTRIBUTE_ERROR, "context attributes cannot be deleted"))
}

fn bounded(cx: &Context, value: Option<Value>, range: RangeInclusive<i64>, complaint: &str) -> Result<i64> {
    let int = Int::of(assigned(cx, value)?).ok_or_else(|| cx.type_error("an integer is required"))?;
    let int = int.to_i64().ok_or_else(|| super::super::overflow(cx, "Python int too large to convert to C ssize_t"))?;
    if range.contains(&int) { Ok(int) } else { Err(cx.value_error(complaint)) }
}

macro_rules! attributes {
    ($(
        $(#[$doc:meta])*
        $name:ident $setter:ident = $field:ident in $range:expr, $complaint:literal $(, $convert:expr)?;
    )*) => {
        #[natives]
        impl Attributes {
            $(
                $(#[$doc])*
                #[getter]
                fn $name(cx: &Context, this: DecimalContext) -> i64 {
                    this.settings(cx).$field.into()
                }

                #[setter]
                fn $setter(cx: &mut Context, this: DecimalContext, value: Option<Value>) -> Result<()> {
                    this.settings_mut(cx).$field = bounded(cx, value, $range, $complaint)$(.map($convert))??;
                    Ok(())
                }
            )*

            /// Which way results are rounded.
            #[getter]
            fn rounding(cx: &Context, this: DecimalContext) -> &'static str {
                this.settings(cx).rounding.name()
            }

            #[setter]
            fn set_rounding(cx: &mut Context, this: DecimalContext, value: Option<Rounding>) -> Result<()> {
                assigned(cx, value).map(|rounding| this.settings_mut(cx).rounding = rounding)
            }

            /// For each signal, whether an operation has met it.
            #[getter]
            fn flags<'v>(cx: &Context<'v>, this: DecimalContext<'v>) -> SignalDict<'v> {
                SignalDict::create(cx, &[*this, Value::FALSE])
            }

            #[setter]
            fn set_flags(cx: &mut Context, this: DecimalContext, value: Option<Value>) -> Result<()> {
                signal_dict::read_dict(cx, assigned(cx, value)?).map(|flags| this.settings_mut(cx).flags = flags)
            }

            /// For each signal, whether meeting it raises an exception.
            #[getter]
            fn traps<'v>(cx: &Context<'v>, this: DecimalContext<'v>) -> SignalDict<'v> {
                SignalDict::create(cx, &[*this, Value::TRUE])
            }

            #[setter]
            fn set_traps(cx: &mut Context, this: DecimalContext, value: Option<Value>) -> Result<()> {
                signal_dict::read_dict(cx, assigned(cx, value)?).map(|traps| this.settings_mut(cx).traps = traps)
            }
        }
    };
}

attributes! {
    /// The most digits that a result has.
    prec set_prec = precision in 1..=MAX_PREC, "valid range for prec is [1, MAX_PREC]";
    /// The least exponent of a normal number's leading digit.
    Emin set_Emin = emin in -MAX_EMAX..=0, "valid range for Emin is [MIN_EMIN, 0]";
    /// The greatest exponent of a number's leading digit.
    Emax set_Emax = emax in 0..=MAX_EMAX, "valid range for Emax is [0, MAX_EMAX]";
    /// Whether an exponent follows `E` and not `e`.
    capitals set_capitals = capitals in 0..=1, "valid values for capitals are 0 or 1", |bit| bit == 1;
    /// Whether exponents are kept to `Etop` by appending zeros.
    clamp set_clamp = clamps in 0..=1, "valid values for clamp are 0 or 1", |bit| bit == 1;
}

/// What `localcontext` gives.
#[record(MANAGER)]
struct Manager<'v> {
    inner: DecimalContext<'v>,
    outer: DecimalContext<'v>,
}

static MANAGER: ClassDef =
    ClassDef::new("ContextManager").module("decimal").fields(Manager::FIELDS).members(&[ManagerMembers::ALL]).sealed();

#[natives]
impl ManagerMembers {
    /// Makes the copy current, and gives it.
    fn __enter__<'v>(cx: &Context<'v>, this: Manager<'v>) -> DecimalContext<'v> {
        this.inner(cx).make_current(cx);
        this.inner(cx)
    }

    /// Makes the earlier context current again.
    fn __exit__<'v>(cx: &Context<'v>, this: Manager<'v>, _exception: &[Value<'v>]) {
        this.outer(cx).make_current(cx);
    }
}

/// The widest format that `IEEEContext` knows.
pub(super) const IEEE_MAX_BITS: i64 = 512;

#[natives]
impl Functions {
    /// The current context.
    fn getcontext<'v>(cx: &Context<'v>) -> DecimalContext<'v> {
        DecimalContext::current(cx)
    }

    /// Makes a context current. One of the module's own is copied first.
    fn setcontext<'v>(cx: &Context<'v>, context: Value<'v>) -> Result<()> {
        let context = DecimalContext::of(cx, context).ok_or_else(|| cx.type_error("argument must be a context"))?;
        let templates = cx.stored(&TEMPLATES).and_then(Tuple::exact).map_or(&[][..], Tuple::items);
        let is_template = templates.iter().any(|template| template.is(*context));
        let fresh = || DecimalContext::new(cx, Settings { flags: Signals::NONE, ..context.settings(cx) });
        (if is_template { fresh() } else { context }).make_current(cx);
        Ok(())
    }

    /// A manager that makes a copy of a context current, with any settings that are named changed.
    fn localcontext<'v>(
        cx: &mut Context<'v>,
        #[named] ctx: OrNone<Value<'v>>,
        settings: Keywords<'_, 'v>,
    ) -> Result<Value<'v>> {
        let inner = Members::copy(cx, DecimalContext::given(cx, ctx)?);
        let (names, values): (Vec<_>, Vec<_>) = settings.iter().unzip();
        let initialize = cx.get_attr(*inner, cx.special(Special::Init))?;
        cx.call_with(initialize, Args::with_names(cx, &values, &names))?;
        Ok(*Manager::create(cx, &[*inner, *DecimalContext::current(cx)]))
    }

    /// A context for the interchange format of IEEE 754 that has so many bits.
    fn IEEEContext<'v>(cx: &Context<'v>, bits: i64) -> Result<DecimalContext<'v>> {
        if !(1..=IEEE_MAX_BITS).contains(&bits) || bits % 32 != 0 {
            return Err(cx.value_error(format!("argument must be a multiple of 32, with a maximum of {IEEE_MAX_BITS}")));
        }
        let (precision, emax) = (9 * bits / 32 - 2, 3 << (bits / 16 + 3));
        let settings =
            Settings { precision, emax, emin: 1 - emax, clamps: true, traps: Signals::NONE, ..Settings::DEFAULT };
        Ok(DecimalContext::new(cx, settings))
    }
}
