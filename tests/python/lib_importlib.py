import importlib
import importlib.abc
import importlib.machinery
import importlib.resources
import importlib.util
import pathlib
import sys
import tempfile

sys.dont_write_bytecode = True


def show(function, *args):
    try:
        print(function(*args))
    except Exception as error:
        print(type(error).__name__, error)


with tempfile.TemporaryDirectory() as folder:
    package = pathlib.Path(folder, "sample")
    package.mkdir()
    (package / "__init__.py").write_text("print('package runs')")
    (package / "part.py").write_text("value = 1")
    (package / "slow.py").write_text("print('slow runs'); value = 3")
    sys.path.insert(0, folder)
    importlib.invalidate_caches()
    spec = importlib.util.find_spec("sample.part")
    print(spec.name, spec.parent, spec.has_location, "sample.part" in sys.modules, importlib.util.find_spec("absent"))
    part = importlib.import_module("..part", "sample.other")
    (package / "part.py").write_text("value += 10")
    print(importlib.reload(part) is part, part.value, importlib.resources.files("sample").joinpath("part.py").read_text())

    spec = importlib.util.spec_from_file_location("other", package / "__init__.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    print(module.__name__, module.__package__, module.__path__ == [str(package)], spec.loader.get_source("other"))
    print(isinstance(spec.loader, importlib.abc.Loader), importlib.util.spec_from_file_location("x", "x.txt"))

    spec = importlib.util.find_spec("sample.slow")
    spec.loader = importlib.util.LazyLoader(spec.loader)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    print("not yet")
    print(module.value)


class Virtual(importlib.abc.MetaPathFinder, importlib.abc.SourceLoader):
    def find_spec(self, name, path, target=None):
        return importlib.util.spec_from_loader(name, self) if name == "virtual" else None

    def get_filename(self, name):
        return f"/nowhere/{name}.py"

    def get_data(self, path):
        return b"answer = 42"


sys.meta_path.append(Virtual())
virtual = importlib.import_module("virtual")
print(virtual.answer, virtual.__file__, importlib.machinery.ModuleSpec("a.b", None))
show(importlib.import_module, ".x")
show(importlib.import_module, "...x", "a.b")
show(importlib.import_module, "absent")
show(importlib.reload, 3)
show(importlib.util.resolve_name, ".x", None)
show(importlib.util.find_spec, "sample.part.x")
show(importlib.util.decode_source, b"# coding: latin-1\r\n'\xe9'")
