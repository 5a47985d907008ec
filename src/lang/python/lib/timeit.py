"""Times small pieces of code."""

import gc
import itertools
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Timer", "timeit", "repeat", "default_timer"]

default_number, default_repeat, default_timer = 1000000, 5, time.perf_counter
_FILENAME = "<timeit-src>"
_UNITS = {"nsec": 1e-9, "usec": 1e-6, "msec": 1e-3, "sec": 1.0}
_module_globals = globals()


class Timer:
    """A statement to time, and one to run before it. Each is source or a function of no arguments."""

    def __init__(
        self, stmt: Any = "pass", setup: Any = "pass", timer: Any = default_timer, globals: Any = None
    ) -> None:
        for role, code in ("setup", setup), ("stmt", stmt):
            if isinstance(code, str):
                # Alone, so that a stray `return` or `break` is an error and not part of the loop below.
                compile(code, _FILENAME, "exec")
            elif not callable(code):
                raise ValueError(f"{role} is neither a string nor callable")
        lines = [
            "",
            "def inner(_it, _timer, _setup=_setup, _stmt=_stmt):",
            "    " + (setup.replace("\n", "\n    ") if isinstance(setup, str) else "_setup()"),
            "    _t0 = _timer()",
            "    for _i in _it:",
            "        " + (stmt.replace("\n", "\n        ") if isinstance(stmt, str) else "_stmt()"),
            "        pass",
            "    return _timer() - _t0\n",
        ]
        self.timer, self.src = timer, "\n".join(lines)
        made = {"_setup": setup, "_stmt": stmt}
        exec(compile(self.src, _FILENAME, "exec"), _module_globals if globals is None else globals, made)
        self.inner = made["inner"]

    def print_exc(self, file: Any = None) -> None:
        """Prints the exception that is being handled, with the lines of the timed code."""
        import linecache
        import traceback

        linecache.cache[_FILENAME] = len(self.src), None, self.src.splitlines(keepends=True), _FILENAME
        traceback.print_exc(file=file)

    def timeit(self, number: int = default_number) -> float:
        """Gives the seconds that `number` runs take, after one run of the set-up, with `gc` disabled."""
        was_enabled = gc.isenabled()
        gc.disable()
        try:
            return self.inner(itertools.repeat(None, number), self.timer)
        finally:
            if was_enabled:
                gc.enable()

    def repeat(self, repeat: int = default_repeat, number: int = default_number) -> list[float]:
        return [self.timeit(number) for _ in range(repeat)]

    def autorange(self, callback: Any = None) -> tuple[int, float]:
        """Tries 1, 2, 5, 10, 20... runs until they take 0.2 seconds, and gives that number and its time."""
        numbers = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
        while True:
            seconds = self.timeit(number := next(numbers))
            if callback:
                callback(number, seconds)
            if seconds >= 0.2:
                return number, seconds


def timeit(
    stmt: Any = "pass",
    setup: Any = "pass",
    timer: Any = default_timer,
    number: int = default_number,
    globals: Any = None,
) -> float:
    """Makes a `Timer` and calls its `timeit`."""
    return Timer(stmt, setup, timer, globals).timeit(number)


def repeat(
    stmt: Any = "pass",
    setup: Any = "pass",
    timer: Any = default_timer,
    repeat: int = default_repeat,
    number: int = default_number,
    globals: Any = None,
) -> list[float]:
    """Makes a `Timer` and calls its `repeat`."""
    return Timer(stmt, setup, timer, globals).repeat(repeat, number)


def _parse(args: Any) -> Any:
    import argparse

    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("-n", "--number", type=int, default=0, help="how many runs to time together (default: enough for 0.2 s)")
    add("-r", "--repeat", type=int, default=default_repeat, help="how many such timings to take the best of")
    add("-s", "--setup", action="append", default=[], help="a line to run before each timing")
    add("-p", "--process", action="store_true", help="measure the process's time, not the clock's")
    add("-u", "--unit", choices=_UNITS, help="the unit of the results")
    add("-v", "--verbose", action="count", default=0, help="print each timing; give it again for more digits")
    add("statement", nargs="*", default=["pass"], help="the lines to time")
    return parser.parse_args(args)


def main(args: list[str] | None = None) -> int | None:
    """Runs `heddle -m timeit`, and gives its exit status."""
    options = _parse(args)
    digits, rounds = 2 + max(options.verbose, 1), max(options.repeat, 1)

    def spell(seconds: float) -> str:
        unit = options.unit or next((unit for unit in reversed(_UNITS) if seconds >= _UNITS[unit]), "nsec")
        return f"{seconds / _UNITS[unit]:.{digits}g} {unit}"

    def loops(number: int) -> str:
        return f"{number} loop{'s' * (number != 1)}"

    def show_trial(number: int, seconds: float) -> None:
        print(f"{loops(number)} -> {seconds:.{digits}g} secs" + "\n" * (seconds >= 0.2))

    sys.path.insert(0, ".")
    clock = time.process_time if options.process else default_timer
    timer = Timer("\n".join(options.statement), "\n".join(options.setup) or "pass", clock)
    try:
        number = options.number or timer.autorange(show_trial if options.verbose else None)[0]
        timings = timer.repeat(rounds, number)
    except BaseException:
        timer.print_exc()
        return 1
    if options.verbose:
        print(f"raw times: {', '.join(map(spell, timings))}\n")
    best, worst = min(timings) / number, max(timings) / number
    print(f"{loops(number)}, best of {rounds}: {spell(best)} per loop")
    if worst >= 4 * best:
        detail = f"The worst time ({spell(worst)}) was more than four times slower than the best time ({spell(best)})."
        print(f":0: UserWarning: The test results are likely unreliable. {detail}", file=sys.stderr)
    return None


if __name__ == "__main__":
    sys.exit(main())
