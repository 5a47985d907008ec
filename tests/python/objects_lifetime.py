import _weakref
import gc


def attempt(action):
    try:
        print(repr(action()))
    except BaseException as error:  # noqa: BLE001
        print(f"{type(error).__name__}: {error}")


class Thing:
    def __init__(self, name):
        self.name = name
        self.cycle = self

    def __len__(self):
        return 3


class Noisy(Thing):
    def __del__(self):
        log.append(self.name)
        revived.append(self)


def abandon():
    def cleanup():
        try:
            yield
        finally:
            log.append("generator")

    next(cleanup())
    Noisy("noisy")


log, revived = [], []
abandon()
gc.collect()
print(sorted(log), revived[0].name)
revived.clear()
gc.collect()
print(sorted(log))


def watch():
    thing = Thing("watched")
    plain, proxy = _weakref.ref(thing), _weakref.proxy(thing)
    callers = [_weakref.ref(thing, lambda _, n=n: log.append(n)) for n in range(2)]
    print(plain is _weakref.ref(thing), plain == callers[0], plain().name, hash(plain) == hash(thing))
    print(proxy.name, len(proxy), isinstance(proxy, Thing), _weakref.getweakrefcount(thing))
    return plain, proxy, callers


log.clear()
plain, proxy, callers = watch()
gc.collect()
print(plain(), sorted(log), plain == callers[0])
attempt(lambda: proxy.name)
attempt(lambda: hash(callers[0]))
for target in 1, [], object(), type("Slotted", (), {"__slots__": ()})(), watch, Thing, set():
    attempt(lambda target=target: _weakref.ref(target)() is target)

log.clear()
Noisy("statement")
gc.collect()
print(log)
