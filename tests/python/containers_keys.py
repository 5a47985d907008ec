"""Tuples, their subclasses and bytes as keys."""

from collections import namedtuple

Point = namedtuple("Point", "x y")


class Counted:
    hashes = 0

    def __hash__(self):
        Counted.hashes += 1
        return 7


class Lenient(tuple):
    def __eq__(self, other):
        return True

    def __hash__(self):
        return 1


inner = Point(1, Point(2, 3))
table = {(0, inner): "found", (b"a", b"bc"): "bytes"}
print(table[0, (1, (2, 3))], table[Point(0, inner)], table[bytes([97]), bytes([98, 99])], (b"a", b"bd") in table)
print(hash((0, inner)) == hash((0, (1, (2, 3)))), hash((inner, inner)), hash((inner, inner)))
print([(inner, 1)] == [((1, (2, 3)), 1)], [(inner, 1)] == [((1, (2, 3, 4)), 1)], (1, Lenient()) in [(1, (2,))])
print(hash((Lenient((5,)),)) == hash((1,)), hash(((Counted(),),)) == hash(((7,),)), Counted.hashes)

Point.__hash__ = lambda self: 9
print(hash((0, inner)) == hash((0, 9)))
Point.__eq__ = lambda self, other: False
print((0, (1, (2, 3))) in [(0, inner)])

try:
    print({(1, Point._make([2, 3]), ([],)): 0})
except TypeError as error:
    print(error)
