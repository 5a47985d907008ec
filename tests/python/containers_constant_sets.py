"""Membership in a display of constants behaves as in any set."""


class EqualToAll:
    def __eq__(self, other):
        return True

    def __hash__(self):
        return 99


def tests(x):
    return x in {1}, x not in {1, 2, 1, -1}, x in {"a", "é", 0}, x in {None, 1.5, (1, 2)}, x in {2**70, 1}


for value in 1, 1.0, True, -1, -2, 0, "a", "é", None, (1, 2), 2**70, {1}, EqualToAll(), [], ([],):
    try:
        print([tests(value) for _ in range(30)][-1])
    except TypeError as error:
        print(error)
