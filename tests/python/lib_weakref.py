import gc
import weakref


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Thing:
    def method(self):
        return "called"


kept, things = Thing(), [Thing()]
values, keys, members = weakref.WeakValueDictionary(kept=kept), weakref.WeakKeyDictionary({kept: 1}), weakref.WeakSet([kept])


def fill():
    values["lost"], keys[things[0]] = things[0], 2
    members.add(things[0])
    print(list(values), list(keys.values()), len(members), len(values | {"x": kept}), members >= {kept}, len(members - {kept}))
    return weakref.WeakMethod(things[0].method, lambda _: events.append("method")), weakref.finalize(things[0], events.append, "finalized")


events = []
method, finalizer = fill()
print(finalizer.alive, weakref.WeakMethod(kept.method)()(), weakref.WeakMethod(kept.method) == weakref.WeakMethod(kept.method))
things.clear()
gc.collect()
print(sorted(events), method(), finalizer.alive, finalizer(), list(values), list(keys.values()), len(members), 1 in members, 1 in keys)
print(values.get("lost"), values.setdefault("kept") is kept, values.pop("kept") is kept, keys.copy().popitem()[1], members.pop() is kept)
attempt(lambda: values["lost"])
attempt(lambda: members.add(1))
attempt(members.pop)
print(weakref.finalize(kept, print, "never").detach()[2])
weakref.finalize(kept, print, "at exit")
