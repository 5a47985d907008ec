import asyncio
import io
import logging
import os
import pathlib
import re
import sys
import tempfile
import unittest
import warnings

sys.dont_write_bytecode = True
case = unittest.TestCase()
for name, *args in [
    ("Equal", 1, 2), ("Equal", 1, 2, "note"), ("NotEqual", 1, 1), ("Equal", "a\nb c d e\n", "a\nb c x e"), ("Equal", "a", ""),
    ("Equal", [1, 2, 3], [1, 5]), ("Equal", (1,), (1, 2)), ("Equal", {1: 2}, {1: 3}), ("Equal", {1, 2}, {2, 3}),
    ("Equal", b"x" * 99 + b"a", b"x" * 99 + b"b"), ("Equal", b"x" * 30 + b"a" * 99, b"x" * 30 + b"b" * 99),
    ("Equal", list(range(200)), list(range(1, 200))), ("SequenceEqual", [1], (1,)), ("ListEqual", [], ()), ("DictEqual", {}, 1),
    ("CountEqual", [1, 1, 2], [1, 3]), ("CountEqual", [[1]], [[2], [1]]), ("True", 0), ("False", [0]), ("Is", 1, None),
    ("IsNot", None, None), ("IsNone", 0), ("IsNotNone", None), ("In", 1, []), ("NotIn", 1, [1]), ("Less", 1, 1),
    ("GreaterEqual", 0, 1), ("IsInstance", 1, (str, list)), ("NotIsInstance", 1, (str, int)), ("IsSubclass", 1, int),
    ("IsSubclass", int, str), ("NotIsSubclass", bool, int), ("HasAttr", re, "x"), ("NotHasAttr", 1, "real"),
    ("StartsWith", "ab", ("b", "c")), ("NotEndsWith", "ab", "b"), ("EndsWith", b"a", "a"), ("AlmostEqual", 1.0, 1.5),
    ("AlmostEqual", 1, 3, None, None, 1), ("NotAlmostEqual", 1, 1.01, 1), ("Regex", "a", "b"), ("NotRegex", "ab", "b"),
    ("Raises", KeyError, int), ("RaisesRegex", ValueError, "z$", int, "q"), ("Raises", 1), ("Warns", UserWarning, int),
    ("WarnsRegex", UserWarning, "b", warnings.warn, "a"), ("Warns", UserWarning, warnings.warn, "a"),
]:
    try:
        print(name, getattr(case, "assert" + name)(*args))
    except (AssertionError, TypeError) as error:
        print(name, error)


def setUpModule():
    unittest.addModuleCleanup(print, "module cleanup")


class Sample(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.addClassCleanup(print, "class cleanup")

    def test_error(self):
        """Has a docstring.

        And more."""
        self.addCleanup(int, "x")
        print("printed")
        return {}["key"]

    def test_failure(self):
        with self.assertRaises(KeyError):
            pass

    def test_logs(self):
        with self.assertLogs("a") as logs:
            logging.getLogger("a.b").info("hello")
        with self.assertNoLogs():
            logging.debug("too low")
        self.fail(logs.output)

    def test_parts(self):
        for number in range(3):
            with self.subTest("part", number=number), self.subTest(inner=True):
                if number == 2:
                    self.skipTest("two")
                self.assertEqual(number, 0)

    def test_passes(self):
        self.assertEqual(self.enterContext(io.StringIO("a")).read(), "a")

    @unittest.skipIf(True, "not now")
    def test_skipped(self):
        pass

    @unittest.expectedFailure
    def test_will_fail(self):
        self.fail()

    @unittest.expectedFailure
    def test_will_not(self):
        pass


class Unready(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        raise OSError("unready")

    def test_never(self):
        print("ran")


class Waiting(unittest.IsolatedAsyncioTestCase):
    async def asyncSetUp(self):
        self.value = await asyncio.sleep(0, 3)

    async def test_value(self):
        self.assertEqual(self.value, 3)


def run(*words, module="__main__"):
    sys.stderr = io.StringIO()
    try:
        unittest.main(module, argv=["tests", *words], testLoader=unittest.TestLoader())
    except SystemExit as stop:
        report = re.sub(r"\d\.\d+s|(?<=File \").*/", "", sys.stderr.getvalue())
        print(report if module else re.sub(r"(?m)^  .*\n", "", report), "status", stop.code)


os.environ["NO_COLOR"] = "1"
run("-v")
run("-bf")
run("-k", "pass", "-q")
run("-k", "nothing")
run("Sample.test_skipped", "Sample.absent")
with tempfile.TemporaryDirectory() as folder:
    test = "import unittest\nclass T(unittest.TestCase):\n def test(self): pass\n"
    files = {"test_a.py": test, "test_b.py": "import absent", "pack/__init__.py": "", "pack/test_c.py": test, "other.py": "1/0"}
    files["test_d.py"] = "import unittest\nraise unittest.SkipTest('whole')"
    os.mkdir(folder + "/pack")
    for name, text in files.items():
        pathlib.Path(folder, name).write_text(text)
    run("discover", "-v", folder, module=None)
    run("-v", "pack.test_c.T.test", "pack.none", module=None)
