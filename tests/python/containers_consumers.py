"""Built-in functions that use up a generator see its items, and have their effects, in order."""

log = []


class Loud:
    def __init__(self, value):
        self.value = value

    def __radd__(self, other):
        log.append("add")
        return other + self.value

    def __gt__(self, other):
        log.append("compare")
        return self.value > other

    def __lt__(self, other):
        log.append("compare")
        return self.value < other

    def __bool__(self):
        log.append("truth")
        return False

    def __repr__(self):
        return "Loud"


def noisy(*items):
    for item in items:
        log.append((yield item) or ".")


def nested():
    yield from noisy(1, 2)
    yield sum(noisy(3, 4, 5))
    yield from (len(list(noisy(*range(n)))) for n in range(3))


def failing():
    yield from range(9)
    raise KeyError("late")


for consume, items in [
    (sum, (1, 2, 3, Loud(4), 5, 6.5, 7, True)),
    (sum, (1, 2, 3, None, 5)),
    (max, (1, 2, 3, Loud(9), 5, 4, Loud(1))),
    (min, (3, 2.0, 2, 1.0, 1, "a", 0)),
    (any, (False, False, 0, Loud(1), False, True, False)),
    (all, (True, True, 1, True, False, True)),
    (list, range(9)),
]:
    try:
        print(consume(noisy(*items)), end=" ")
    except TypeError as error:
        print(error, end=" ")
    print(*log)
    log.clear()

print(sum(nested()), tuple(nested()), sum(0.1 for _ in range(1000)), sum((1 << 46) + n for n in range(1 << 18)))
print(max(n % 97 for n in range(1000)), min((n % 97 for n in range(1, 1000)), key=lambda n: -n))

growing = [0]
growing.extend(len(growing) + growing[-1] for _ in range(12))
print(growing)
try:
    growing.extend(failing())
except KeyError:
    print(growing[13:])

rest = (n > 40 for n in range(50))
print(any(rest), len(list(rest)), all(rest))
