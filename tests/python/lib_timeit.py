import itertools
import timeit

ticks = itertools.count()
calls = []
print(timeit.timeit("calls.append(x)\nx += 1", "x = 5", lambda: next(ticks), 3, globals()), calls)
print(timeit.repeat(lambda: calls.append("run"), calls.clear, lambda: len(calls), 2, 4), calls)
print(timeit.Timer(lambda: calls.append(0), timer=lambda: len(calls) / 100).autorange(lambda number, _: print(number))[0])
for statement in "return", 3:
    try:
        timeit.Timer(statement)
    except (SyntaxError, ValueError) as error:
        print(type(error).__name__, error.args[0])
timeit.default_timer = lambda: next(ticks) / 800
timeit.main(["-n", "100", "-r", "2", "-v", "-s", "x = 1", "x + 1"])
timeit.main(["-n1", "-u", "sec"])
