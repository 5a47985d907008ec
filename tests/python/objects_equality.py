"""One site compares values of many kinds with a number, a string and None."""


class Plain:
    pass


class Zero(tuple):
    def __eq__(self, other):
        return other == 0


def tally(values, atom):
    return sum(value == atom for value in values), sum(value != atom for value in values)


values = [0, [], "a", (), 0.0, {}, False, Plain(), None, 1 << 70, Plain, Zero(), 0j, b"a", len] * 40
for atom in 0, "a", None, float(1 << 70):
    print(atom, tally(values, atom))

values = [1, Plain(), "a", []] * 40
print(tally(values, 1))
Plain.__ne__ = lambda self, other: False
print(tally(values, 1))
Plain.__eq__ = lambda self, other: True
print(tally(values, 1))
