# The samples that need resumable code. The program's value is how far the native stack moved.
def repeat(body, *operands):
    start = probe()
    for operand in operands:
        for _ in range(300):
            try:
                body(operand)
            except (TypeError, RuntimeError):
                pass
    return abs(probe() - start)


def sharing(_):
    shared = shift(lambda k: k(k(1)))
    return shared


def calling(callee):
    callee(1)
    holder(callee).x(1)


bodies = [
    lambda callee: callee(1),
    lambda callee: holder(callee).x(1),
    lambda callee: calling(callee),
    lambda x: helper_caller(x),
    lambda _: jumping(endless()),
    lambda x: marked(x, lambda: reset(lambda: sharing(x))),
    lambda x: list(prompting_generator(lambda: shift(lambda k: k(0)))),
    lambda x: list(prompting_generator(lambda: shift(lambda k: k(1)))),
]
sum(repeat(body, lambda x: x, hex, Stranger) + repeat(body, hex, lambda x: x) for body in bodies)
