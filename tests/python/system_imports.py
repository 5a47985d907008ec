import builtins
import sys

FOLDER = __file__.removesuffix(".py")
sys.dont_write_bytecode = True
sys.path += [FOLDER, FOLDER + "/other"]


def attempt(source):
    names = {"__name__": "script", "__package__": ""}
    try:
        exec(source, names)
        print(source, "->", [name for name in names if not name.startswith("__")])
    except Exception as error:
        print(source, "->", type(error).__name__, str(error).replace(FOLDER, "…"), getattr(error, "name", None))


attempt("import shop.stock")
attempt("import shop.stock.fruit as fruit")
attempt("from shop import *")
attempt("from shop.prices import *")
attempt("from shop import missing")
attempt("import shop.missing")
attempt("import shop.prices.deeper")
attempt("import missing.module")
attempt("import shop.broken")
attempt("from shop import broken")
attempt("import shop.climber")
attempt("from . import anything")
attempt("import loose.one, loose.two, ring.left, shop.replaced")
attempt("import ring.early")
attempt("from sys import missing")
for arguments in "''", "1", "'shop/prices'", "'shop', level=-1", "'shop', fromlist=[1]", "'shop', {}, level=1":
    attempt(f"__import__({arguments})")
sys.modules["blocked"] = None
attempt("import blocked")

shop, loose, ring = (sys.modules[name] for name in ("shop", "loose", "ring"))
print(shop.stock.fruit.LABEL, shop.replaced, "shop.broken" in sys.modules, ring.left.PARTNER, ring.right.PARTNER)
print(loose.one.WHERE, loose.two.WHERE, len(loose.__path__), loose.__spec__.origin)
print([name for name in vars(shop) if name.startswith("__")])
for module in shop, shop.prices:
    spec = module.__spec__
    print(spec.name, spec.parent, spec.origin == module.__file__, module.__file__.removeprefix(FOLDER))
print(__import__("shop.stock").__name__, __import__("shop.stock", fromlist=["x"]).__name__)
print(__import__("prices", {"__package__": "shop.stock"}, level=2).__name__)


class Finder:
    def find_spec(self, name, path, target=None):
        return type(sys.__spec__)(name, self) if name == "invented" else None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        module.answer = 42


sys.meta_path.append(Finder())
attempt("from invented import answer")
original = builtins.__import__
builtins.__import__ = lambda name, _globals, _locals, names, level: print(name, names, level) or shop
attempt("from ..anything import NAME, prices")
builtins.__import__ = original
