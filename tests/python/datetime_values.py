from datetime import MAXYEAR, UTC, date, datetime, time, timedelta, timezone, tzinfo


def show(source):
    for expression in source.replace("\n", ";").split(";"):
        if expression := expression.strip():
            try:
                print(expression, "->", repr(eval(expression)))
            except (ValueError, TypeError, ArithmeticError, NotImplementedError) as error:
                print(expression, type(error).__name__, error)


class Birthday(date):
    def __new__(cls, *fields):
        self = super().__new__(cls, *fields)
        self.made_from = fields
        return self


class Moment(datetime):
    pass


def rebuilt(value, protocol=4):
    maker, arguments, *_ = value.__reduce_ex__(protocol)
    return maker(*arguments)


day, hour = timedelta(1), timedelta(hours=1)
leap, noon, west = date(2024, 2, 29), time(12, 0, 1), timezone(-5 * hour, "W")
both = datetime(2024, 2, 29, 23, 59, 58, 7)
print(MAXYEAR, [(kind.min, kind.max, kind.resolution) for kind in (date, time, datetime, timedelta)], timezone.max, UTC)
print(tzinfo, leap, noon, both, both.replace(tzinfo=west), -hour, 400 * day + timedelta.resolution, west)

show("""
date(0, 1, 1); date(1, 13, 1); date(2023, 2, 29); date(1900, 2, 29); date(2**40, 1, 1); date(1.0, 1, 1); date(1)
time(24); time(0, 60); time(0, 0, 60); time(0, 0, 0, -1); time(fold=2); time(tzinfo=1); datetime(1, 1, 1, 24)
timedelta(10**9); timedelta(10**20); timedelta("a"); timedelta(float("nan")); timedelta(float("inf")); timedelta()
timedelta(1.5, -2.25, 3, 4, 5, 6, 0.1); [timedelta(microseconds=n / 2).microseconds for n in range(-3, 6)]
timedelta(microseconds=0.5, milliseconds=0.001); day / 0; day // timedelta(); day * float("nan"); day * 10**9
day / 7; day / -0.3; day * 0.1; 3 * -hour; day // 7; day / hour; day // -hour; day % (7 * hour); divmod(day, 5 * hour)
[(timedelta(0, 0, n) / 2).microseconds for n in range(-3, 6)]; abs(-hour); +hour; hour.total_seconds(); bool(day - day)
leap + day; day + leap; leap - hour; leap - date.min; date.max + day; leap.replace(year=2023); leap.__replace__(day=1)
leap.toordinal(); date.fromordinal(738945); date.fromordinal(0); date.fromordinal(10**7); leap.weekday(); leap.isoweekday()
date(2021, 1, 3).isocalendar(); date(2024, 12, 30).isocalendar().week; date.fromisocalendar(2020, 53, 7); leap.timetuple()
date.fromisocalendar(2023, 53, 1); date.fromisocalendar(2023, 1, 8); leap < date.max; leap == both; both != leap
both + 2 * hour; both - datetime.min; datetime.min - hour; both.date(); both.time(); both.replace(fold=1, tzinfo=UTC)
datetime.combine(leap, noon.replace(tzinfo=west)).timetz(); noon.replace(fold=1, tzinfo=UTC); both.replace(minute=60)
both < both.replace(tzinfo=UTC); both == both.replace(tzinfo=UTC); both - both.replace(tzinfo=UTC); time() < time(tzinfo=UTC)
time(7, tzinfo=west) == time(12, tzinfo=UTC); len({time(7, tzinfo=west), time(12, tzinfo=UTC), time(12), time(12, fold=1)})
len({both.replace(tzinfo=west), both.replace(tzinfo=west).astimezone(UTC), both, leap, date(2024, 2, 29), day, 24 * hour})
timezone(day); timezone(timedelta()) is UTC; west; str(timezone(-hour + timedelta.resolution)); west == timezone(-5 * hour)
UTC.utcoffset(1); UTC.fromutc(1); UTC.fromutc(both); tzinfo().utcoffset(None); west.dst(None); west.tzname(both)
datetime.fromtimestamp(1e9 + 0.5, west); datetime.fromtimestamp(-1.0000005, UTC); datetime.fromtimestamp(1e12, UTC)
datetime.fromtimestamp(float("nan")); datetime.fromtimestamp("a"); datetime.fromtimestamp(1e30)
both.replace(tzinfo=west).timestamp(); both.replace(tzinfo=west).utctimetuple(); both.timetuple()
Birthday(2000, 1, 1) + day; (Birthday(2000, 1, 1) + day).made_from; Birthday.fromisoformat("2000-01-02").replace(day=3)
Moment(2000, 1, 1) - hour; Moment.fromordinal(5).replace(fold=1); Moment.fromtimestamp(0, west)
leap.__reduce__(); both.replace(fold=1, tzinfo=UTC).__reduce_ex__(4); noon.replace(fold=1).__reduce_ex__(4); west.__reduce__()
[rebuilt(it) for it in (leap, hour, UTC, noon.replace(tzinfo=west, fold=1), Moment(1, 2, 3, fold=1))]
rebuilt(both.replace(fold=1), 2).fold; date.__new__(datetime, 1, 1, 1); date.__new__(Moment, 1, 1, 1)
""")


class Seasonal(tzinfo):
    """An hour ahead from April until the clocks go back at 2:00 on the first of October."""

    def dst(self, dt):
        shown = dt.replace(tzinfo=None, year=2000)
        return hour * (datetime(2000, 4, 1) <= shown < datetime(2000, 10, 1, 2 - dt.fold))

    def utcoffset(self, dt):
        return hour + self.dst(dt)

    def tzname(self, dt):
        return "S%" if self.dst(dt) else "W"

    def __repr__(self):
        return "Seasonal()"


class Wrong(tzinfo):
    def utcoffset(self, dt):
        return day

    def dst(self, dt):
        return 1

    tzname = dst


seasonal = Seasonal()
twice, wrong = datetime(2020, 10, 1, 1, 30, tzinfo=seasonal), time(tzinfo=Wrong())
show("""
[datetime(2020, month, 1, tzinfo=UTC).astimezone(seasonal).strftime("%H %Z %z") for month in (1, 7)]
twice.timetuple().tm_isdst; twice.replace(fold=1).isoformat(); twice == twice.replace(fold=1); twice == twice.astimezone(UTC)
twice <= twice.astimezone(UTC); twice.replace(fold=1) - twice.astimezone(UTC); hash(twice) == hash(twice.replace(fold=1))
wrong.utcoffset(); wrong.dst(); wrong.tzname()
""")
