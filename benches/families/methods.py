# Method calls on two classes.
class Left:
    def side(self):
        return 0


class Right:
    def side(self):
        return 1


def main():
    total, sides = 0, [Left(), Right()]
    for i in range(1_000_000):
        total += sides[i & 1].side()
    return total


print(main())
