"""A base's `__new__` cannot make a built-in subclass that has more to fill, and messages name modules."""

import collections
import copy
import datetime
import decimal
import inspect
import re
import traceback


def show(action):
    try:
        print(repr(action()))
    except (TypeError, AttributeError) as error:
        print(type(error).__name__, error)


class Day(datetime.date):
    pass


class Moment(datetime.datetime):
    pass


show(lambda: datetime.date.__new__(datetime.datetime, 2020, 1, 2))
show(lambda: datetime.date.__new__(Moment, 2020, 1, 2))
show(lambda: datetime.date.__new__(Day, 2020, 1, 2))
show(lambda: BaseException.__new__(BaseExceptionGroup))
show(lambda: BaseException.__new__(StopIteration, 1))
show(lambda: dict.__new__(collections.OrderedDict))
show(lambda: dict.__new__(collections.defaultdict))

for value in re.match("a", "a"), decimal.Decimal(1), datetime.date.min, Day.min.replace(), collections.deque():
    show(lambda value=value: value.missing)
    show(lambda value=value: None + value)
show(lambda: datetime.date.missing)
print(collections.deque([1]), collections.OrderedDict(a=1).keys(), re.error("a").__repr__())

print([kind for kind in (int, str, list, dict, zip, bytes) if not kind.__doc__], Day.__doc__)
print(inspect.signature(copy.copy))

try:

    @staticmethod
    class Refused(bool):
        pass

except TypeError as error:
    entry = traceback.extract_tb(error.__traceback__)[0]
    print(entry.end_lineno - entry.lineno, entry.colno, entry.end_colno)
