import builtins


def attempt(action):
    try:
        print(repr(action()))
    except SyntaxError as error:
        print(type(error).__name__, error.msg, error.filename, error.lineno, error.offset)
    except Exception as error:
        print(type(error).__name__, error)


class Logged(dict):
    def __missing__(self, name):
        return name.upper()

    def __setitem__(self, name, value):
        print("set", name, value)


def sees_locals(a):
    b = 2
    exec("b = 3")
    return eval("a + b"), b


def closes():
    count = 0

    def bump():
        nonlocal count
        count += 1

    exec(bump.__code__, {}, closure=bump.__closure__)
    attempt(lambda: eval(bump.__code__))
    attempt(lambda: exec(bump.__code__))
    return count


shared, own = {"x": 1}, {}
print(exec("y = x + 1\ndef f(): return x", shared, own), sorted(shared), sorted(own), own["f"]())
print(exec("x += 1; x", shared), shared["x"], eval("  x * 2", shared), eval(b"x", locals={"x": 9}))
print(shared["__builtins__"] is builtins.__dict__, sees_locals(1), closes())
exec("a = b", {}, Logged())
code = compile("n * 2", "name.py", "eval")
print([eval(code, {"n": n}) for n in range(3)], code.co_filename)
exec(compile("1 + 1\n", "<prompt>", "single"))
print(builtins._, eval(compile("1", "f", "exec")), eval("1 +\\\r\n2"))
print(eval(b"# coding: latin-1\n'\xe9'"))

attempt(lambda: eval("len", {"__builtins__": {}}))
attempt(lambda: eval("len", {"__builtins__": {"len": 5}}))
attempt(lambda: exec("import sys", {"__builtins__": {}}))
for function in exec, eval:
    for arguments in (1,), ("1", 1), ("1", {}, 1), ("\0",), ("(",):
        attempt(lambda: function(*arguments))
attempt(lambda: exec("1", closure=()))
attempt(lambda: compile("1", "f", "other"))
attempt(lambda: compile(1, "f", "exec"))
attempt(lambda: compile("print('ran')\nreturn", "f", "exec"))
