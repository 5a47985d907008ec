# Reading and writing attributes.
class Point:
    def __init__(self):
        self.x = 0
        self.y = 1


def main():
    point = Point()
    for i in range(1_000_000):
        point.x, point.y = point.y, point.x
        point.x = i
    return point.y


print(main())
