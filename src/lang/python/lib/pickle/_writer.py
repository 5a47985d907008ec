"""Writes pickles with the opcodes, batches and frames that CPython chooses.

Nesting is bounded by the recursion limit, as each level of the data is a call of `save`.
"""

import sys
from copyreg import dispatch_table
from itertools import batched
from operator import getitem
from types import FunctionType, NoneType, UnionType

from . import _format as op
from ._format import HIGHEST_PROTOCOL, OLD_MODULES, OLD_NAMES, PickleBuffer, PicklingError, follow
from ._values import FRAME_SIZE, ValueWriter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "pickle"

_BATCH = 1000
_SINGLETON_CLASSES = {NoneType: None, type(NotImplemented): NotImplemented, type(...): ...}
# For the built-in classes that have no `__reduce__` of their own.
_REDUCERS: dict[type, Any] = {
    complex: lambda number: (complex, (number.real, number.imag)),
    UnionType: lambda union: (getitem, (UnionType, union.__args__)),
}


def _module_name(obj: Any, name: str) -> str:
    if (declared := getattr(obj, "__module__", None)) is not None:
        return declared
    for module_name, module in list(sys.modules.items()):
        if module_name != "__main__" and getattr(module, "__dict__", {}).get(name) is obj:
            return module_name
    return "__main__"


def _check_importable(obj: Any, module: str, name: str) -> None:
    if "<locals>" in name.split("."):
        raise PicklingError(f"Can't pickle local object {obj!r}")
    try:
        __import__(module)
        found = follow(sys.modules[module], name)
    except (ImportError, KeyError, ValueError) as error:
        raise PicklingError(f"Can't pickle {obj!r}: {error}")
    except AttributeError:
        raise PicklingError(f"Can't pickle {obj!r}: it's not found as {module}.{name}")
    if found is not obj:
        raise PicklingError(f"Can't pickle {obj!r}: it's not the same object as {module}.{name}")


class Pickler(ValueWriter):
    """Writes objects to a binary file. A subclass may add `persistent_id`, `reducer_override` or `dispatch_table`."""

    def __init__(
        self, file: Any, protocol: int | None = None, fix_imports: bool = True, buffer_callback: Any = None
    ) -> None:
        protocol = HIGHEST_PROTOCOL if protocol is None or protocol < 0 else protocol
        if protocol > HIGHEST_PROTOCOL:
            raise ValueError(f"pickle protocol must be <= {HIGHEST_PROTOCOL}")
        if buffer_callback is not None and protocol < 5:
            raise ValueError("buffer_callback needs protocol >= 5")
        if not hasattr(file, "write"):
            raise TypeError("file must have a 'write' attribute")
        super().__init__(file, protocol)
        self.fix_imports, self._buffer_callback = fix_imports and protocol < 3, buffer_callback

    def persistent_id(self, obj: Any) -> Any:
        """Gives what to write in place of an object that is kept elsewhere, or None."""
        return None

    def dump(self, obj: Any) -> None:
        """Writes one object."""
        hook = self.persistent_id
        self._persistent_id = None if getattr(hook, "__func__", None) is Pickler.persistent_id else hook
        self._out.clear()
        if self.proto >= 2:
            self._write(bytes((op.PROTO, self.proto)))
        self.save(obj)
        self._out.append(op.STOP)
        self._end_frame()

    def save(self, obj: Any, may_be_persistent: bool = True) -> None:
        if len(self._out) >= FRAME_SIZE:
            self._end_frame()
        if self._persistent_id is not None and may_be_persistent and self._save_persistent(obj):
            return
        kind = type(obj)
        if kind is int:
            return self._save_int(obj)
        if kind is float:
            return self._save_float(obj)
        if obj is None or kind is bool:
            return self._save_constant(obj)
        known = self.memo.get(id(obj))
        if known is not None:
            return self._recall(known[0])
        _SAVERS.get(kind, Pickler._save_object)(self, obj)

    def _save_persistent(self, obj: Any) -> bool:
        key = self._persistent_id(obj)  # type: ignore[misc]
        if key is None:
            return False
        if self.proto:
            self.save(key, False)
            self._out.append(op.BINPERSID)
        elif str(key).isascii():
            self._line(op.PERSID, str(key))
        else:
            raise PicklingError("persistent IDs in protocol 0 must be ASCII strings")
        return True

    def _save_bytes(self, obj: bytes) -> None:
        if self.proto >= 3:
            self._sized(obj, op.SHORT_BINBYTES, op.BINBYTES, op.BINBYTES8)
            self._remember(obj)
        elif obj:
            import codecs

            self.save_reduce(codecs.encode, (obj.decode("latin1"), "latin1"), obj=obj)
        else:
            self.save_reduce(bytes, (), obj=obj)

    def _save_bytearray(self, obj: bytearray) -> None:
        if self.proto < 5:
            return self.save_reduce(bytearray, (bytes(obj),) if obj else (), obj=obj)
        self._sized(obj, None, None, op.BYTEARRAY8)
        self._remember(obj)

    def _save_buffer(self, obj: PickleBuffer) -> None:
        if self.proto < 5:
            raise PicklingError("PickleBuffer can only be pickled with protocol >= 5")
        view = obj.raw()
        if self._buffer_callback is not None and not self._buffer_callback(obj):
            self._out += bytes((op.NEXT_BUFFER, op.READONLY_BUFFER) if view.readonly else (op.NEXT_BUFFER,))
        elif view.readonly:
            self._save_bytes(bytes(view))
        else:
            self._save_bytearray(bytearray(view))

    def _save_whole(self, obj: Any, opcode: int, is_marked: bool) -> None:
        """Writes the items of a tuple or a frozenset, and then what builds it."""
        out = self._out
        if is_marked:
            out.append(op.MARK)
        for item in obj:
            self.save(item)
        known = self.memo.get(id(obj))
        if known is None:
            out.append(opcode)
            return self._remember(obj)
        # It contains itself, so it was built along with one of its items.
        out += bytes([op.POP_MARK] if is_marked and self.proto else [op.POP] * (len(obj) + is_marked))
        self._recall(known[0])

    def _save_tuple(self, obj: tuple[Any, ...]) -> None:
        if not obj:
            self._out += bytes((op.EMPTY_TUPLE,) if self.proto else (op.MARK, op.TUPLE))
        elif len(obj) <= 3 and self.proto >= 2:
            self._save_whole(obj, op.TUPLE1 + len(obj) - 1, False)
        else:
            self._save_whole(obj, op.TUPLE, True)

    def _save_frozenset(self, obj: frozenset[Any]) -> None:
        if self.proto < 4:
            return self.save_reduce(frozenset, (list(obj),), obj=obj)
        self._save_whole(obj, op.FROZENSET, True)

    def _save_set(self, obj: set[Any]) -> None:
        if self.proto < 4:
            return self.save_reduce(set, (list(obj),), obj=obj)
        self._out.append(op.EMPTY_SET)
        self._remember(obj)
        self._fill(obj, False, None, op.ADDITEMS)
        self._end_batches(obj, op.ADDITEMS)

    def _save_list(self, obj: list[Any]) -> None:
        self._out += b"]" if self.proto else b"(l"
        self._remember(obj)
        self._fill(obj, False, op.APPEND if len(obj) == 1 or not self.proto else None, op.APPENDS)

    def _save_dict(self, obj: dict[Any, Any]) -> None:
        self._out += b"}" if self.proto else b"(d"
        self._remember(obj)
        self._fill(obj.items(), True, op.SETITEM if len(obj) == 1 or not self.proto else None, op.SETITEMS)
        self._end_batches(obj, op.SETITEMS)

    def _end_batches(self, obj: Any, add_many: int) -> None:
        """CPython follows a full last batch of a set or a dict with an empty one."""
        if len(obj) % _BATCH == 0 and obj and self.proto:
            self._out += bytes((op.MARK, add_many))

    def _fill(self, items: Any, are_pairs: bool, add_one: int | None, add_many: int) -> None:
        """Adds items to the container that was just written. A batch of one uses `add_one`, if there is one."""
        out = self._out
        for batch in batched(items, _BATCH if self.proto else 1, strict=False):
            opcode = add_one if add_one is not None and len(batch) == 1 else add_many
            if opcode == add_many:
                out.append(op.MARK)
            if are_pairs:
                for key, value in batch:
                    self.save(key)
                    self.save(value)
            else:
                for item in batch:
                    self.save(item)
            out.append(opcode)

    def _recipe(self, obj: Any) -> Any:
        """What `__reduce_ex__` gives, or whatever takes its place. A string names a global."""
        override = getattr(self, "reducer_override", None)
        if override is not None and (recipe := override(obj)) is not NotImplemented:
            return recipe
        kind = type(obj)
        if kind is type and obj in _SINGLETON_CLASSES:
            return type, (_SINGLETON_CLASSES[obj],)
        if kind is not type and kind is not FunctionType:
            if (reducer := getattr(self, "dispatch_table", dispatch_table).get(kind, _REDUCERS.get(kind))) is not None:
                return reducer(obj)
            if not issubclass(kind, type):
                return obj.__reduce_ex__(self.proto)
        return obj.__qualname__

    def _save_object(self, obj: Any) -> None:
        recipe = self._recipe(obj)
        if isinstance(recipe, str):
            return self.save_global(obj, recipe)
        if not isinstance(recipe, tuple):
            raise PicklingError(f"__reduce__ must return a string or tuple, not {type(recipe).__name__}")
        if not 2 <= len(recipe) <= 6:
            raise PicklingError("tuple returned by __reduce__ must contain 2 through 6 elements")
        self.save_reduce(*recipe, obj=obj)

    def save_global(self, obj: Any, name: str | None = None) -> None:
        name = name or obj.__qualname__
        module = _module_name(obj, name)
        _check_importable(obj, module, name)
        if self.proto >= 4:
            self.save(module)
            self.save(name)
            self._out.append(op.STACK_GLOBAL)
        else:
            self._name_global(module, name)
        self._remember(obj)

    def _name_global(self, module: str, name: str) -> None:
        outer, _, inner = name.rpartition(".")
        if outer:
            self.save(getattr)
            self._out += b"" if self.proto >= 2 else b"("
            self._name_global(module, outer)
            self.save(inner)
            self._out += bytes((op.TUPLE2 if self.proto >= 2 else op.TUPLE, op.REDUCE))
            return
        if self.fix_imports:
            is_exception = module == "builtins" and name.endswith(("Error", "Exception", "Warning"))
            module, name = OLD_NAMES.get(
                (module, name), ("exceptions" if is_exception else OLD_MODULES.get(module, module), name)
            )
        if self.proto < 3 and not (module + name).isascii():
            raise PicklingError(f"can't pickle global identifier {name!r} using pickle protocol {self.proto}")
        self._line(op.GLOBAL, f"{module}\n{name}")

    def _save_construction(self, func: Any, args: tuple[Any, ...], obj: Any) -> None:
        name = getattr(func, "__name__", "") if self.proto >= 2 else ""
        if name in ("__newobj__", "__newobj_ex__") and obj is not None and args[0] is not obj.__class__:
            raise PicklingError(f"first argument to {name}() must be {obj.__class__!r}, not {args[0]!r}")
        if name == "__newobj__":
            parts, opcode = (args[0], args[1:]), op.NEWOBJ
        elif name != "__newobj_ex__":
            parts, opcode = (func, args), op.REDUCE
        elif self.proto >= 4:
            parts, opcode = args, op.NEWOBJ_EX
        else:
            from functools import partial

            parts, opcode = (partial(args[0].__new__, args[0], *args[1], **args[2]), ()), op.REDUCE
        for part in parts:
            self.save(part)
        self._out.append(opcode)

    def save_reduce(
        self,
        func: Any,
        args: Any,
        state: Any = None,
        listitems: Any = None,
        dictitems: Any = None,
        state_setter: Any = None,
        *,
        obj: Any = None,
    ) -> None:
        if not callable(func):
            raise PicklingError(
                f"first item of the tuple returned by __reduce__ must be callable, not {type(func).__name__}"
            )
        if not isinstance(args, tuple):
            raise PicklingError(
                f"second item of the tuple returned by __reduce__ must be a tuple, not {type(args).__name__}"
            )
        self._save_construction(func, args, obj)
        if (known := self.memo.get(id(obj))) is not None:
            self._out.append(op.POP)
            self._recall(known[0])
        elif obj is not None:
            self._remember(obj)
        if listitems is not None:
            self._fill(listitems, False, op.APPEND, op.APPENDS)
        if dictitems is not None:
            self._fill(dictitems, True, op.SETITEM, op.SETITEMS)
        if state is not None:
            for part in (state,) if state_setter is None else (state_setter, obj, state):
                self.save(part)
            self._out += bytes((op.BUILD,) if state_setter is None else (op.TUPLE2, op.REDUCE, op.POP))


_SAVERS: dict[type, Any] = {
    str: Pickler._save_str,
    bytes: Pickler._save_bytes,
    bytearray: Pickler._save_bytearray,
    tuple: Pickler._save_tuple,
    list: Pickler._save_list,
    dict: Pickler._save_dict,
    set: Pickler._save_set,
    frozenset: Pickler._save_frozenset,
    PickleBuffer: Pickler._save_buffer,
}
