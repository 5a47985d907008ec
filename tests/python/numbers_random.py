"""A seed gives CPython's sequences, in subclasses too."""

import random


def show(action, *arguments, **named):
    try:
        print(repr(action(*arguments, **named)))
    except (ArithmeticError, AttributeError, LookupError, NotImplementedError, TypeError, ValueError) as error:
        print(type(error).__name__, error)


for seed in [42, 0, -(2**100), "text", b"bytes", 2.5]:
    random.seed(seed)
    print(random.random(), random.getrandbits(5), random.getrandbits(100), random.randbytes(5))
random.seed("text", version=1)
print(random.randrange(10), random.randrange(5, -50, -7), random.randint(-3, 3), random.randrange(10**40))
print(random.sample(range(100), 6), random.sample("abcdef", 6), random.sample("ab", 3, counts=[2, 3]))
print(random.choices("abc", k=3), random.choices("abc", [1, 0, 5], k=5), random.choices("ab", cum_weights=[1, 2]))
for name, *arguments in [
    ("uniform", 1, 2), ("triangular", 1, 5, 2), ("gauss",), ("normalvariate", 1, 2), ("lognormvariate", 0, 1),
    ("expovariate", 2), ("vonmisesvariate", 1, 4), ("gammavariate", 0.5, 2), ("gammavariate", 3, 2),
    ("betavariate", 1, 3), ("paretovariate", 2), ("weibullvariate", 1, 2), ("binomialvariate", 10, 0.3),
    ("binomialvariate", 1000, 0.7),
]:
    print(name, *[f"{getattr(random, name)(*arguments):.10g}" for _ in range(5)])
state = random.getstate()
first = random.gauss(), random.random()
random.setstate(state)
print(first == (random.gauss(), random.random()), len(state[1]))


class OwnFloats(random.Random):
    def random(self):
        return 1 - super().random()


class OwnBits(random.Random):
    def getrandbits(self, k):
        return super().getrandbits(k + 1) >> 1


for generator in [random.Random(1), OwnFloats(1), OwnBits(1)]:
    items, octets = list(range(10)), bytearray(b"abcdef")
    generator.shuffle(items)
    generator.shuffle(octets)
    print(items, octets, generator.choice("abcdef"), generator.randint(1, 1000))

system = random.SystemRandom()
print(0 <= system.random() < 1, system.getrandbits(3) < 8, len(system.randbytes(9)), system.randrange(1))
show(system.getstate)
for name, *arguments in [
    ("seed", []), ("getrandbits", -1), ("randrange", 0), ("randrange", 1, 1), ("randrange", 1, 5, 0),
    ("randrange", 1, 5, -1), ("randrange", 1.0), ("randint", 2, 1), ("choice", []), ("sample", {1}, 1),
    ("sample", [1], 2), ("choices", [1], [0]), ("choices", [1], 2), ("setstate", (3, (1,), None)), ("shuffle", (1, 2)),
]:
    show(getattr(random, name), *arguments)
