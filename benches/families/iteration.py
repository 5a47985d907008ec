# Short loops over lists and generators.
def pair(value):
    yield value
    yield value


def main():
    total, row = 0, [1, 2]
    for i in range(1_000_000):
        for x in row:
            total += x
        for x in pair(i):
            total += x
    return total


print(main())
