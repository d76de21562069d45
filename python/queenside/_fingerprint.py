"""A hash of all that a value holds and, for a function, of all that it uses. It is the same in every process.

Your own code counts by its content, and an installed package by its name and version.
"""

import copyreg
import dis
import functools
import gc
import hashlib
import io
import itertools
import os
import sys
import sysconfig
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from types import CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any

_ATOMS = frozenset({type(None), bool, float, complex, str, type(...), type(NotImplemented)})
_VIEWS = frozenset({type({}.keys()), type({}.values()), type({}.items())})
_LOCKS = (type(threading.Lock()), type(threading.RLock()))
# What the interpreter and networkx keep beside a class or an object, which says nothing of its behaviour.
_ASIDE = frozenset(
    {"__dict__", "__doc__", "__firstlineno__", "__slotnames__", "__weakref__", "_abc_impl", "__networkx_cache__"}
)
# With one of these, code can reach any name of its module.
_REFLECTION = frozenset({"globals", "eval", "exec"})
_CACHE = type(functools.cache(len))
_HOMES = (os.path.join(sysconfig.get_path("stdlib"), ""), os.path.join(os.path.dirname(__file__), ""))


class Opaque(Exception):
    """A value whose content cannot be known."""


def fingerprint(value: object) -> bytes:
    """Raises `Opaque` rather than leave anything out. A class can give its own by a method `_fingerprint()`."""
    try:
        return _Walk({}).of(value)
    except RecursionError:
        raise Opaque("a value that is nested too deeply") from None


def is_installed(file: str) -> bool:
    """Whether a file belongs to Python, to this package or to an installed one."""
    return file.startswith(_HOMES) or "site-packages" in file or "dist-packages" in file


def _is_library(name: str | None) -> bool:
    module = sys.modules.get(name or "")
    if file := getattr(module, "__file__", None):
        return name != "__main__" and is_installed(file)
    return module is not None and (name or "").partition(".")[0] in (*sys.stdlib_module_names, __package__)


def _source(module: ModuleType) -> bytes:
    file = Path(getattr(module, "__file__", None) or "")
    return hashlib.sha256(file.read_bytes()).digest() if file.is_file() else b""


@functools.cache
def _release(name: str) -> str:
    """What stands for the code of a library's module."""
    package = sys.modules.get(name.partition(".")[0])
    return f"{name} {getattr(package, '__version__', '')} {_source(sys.modules[name]).hex()}"


def _library_name(value: object) -> str | None:
    """The name under which a library offers this very function or class."""
    name, module = getattr(value, "__name__", None), getattr(value, "__module__", None)
    # A method of a hidden object, as `random.random` is, may not know its module.
    module = module or type(getattr(value, "__self__", None)).__module__
    if isinstance(name, str) and isinstance(module, str) and _is_library(module):
        if isinstance(value, type) or vars(sys.modules[module]).get(name) is value:
            return f"{_release(module)} {getattr(value, '__qualname__', name)}"
    return None


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _used(function: FunctionType) -> dict[str, object]:
    """The globals that a function names, and what it imports."""
    scope = function.__globals__
    used: dict[str, object] = {}
    for code in _codes(function.__code__):
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for place, step in enumerate(steps):
            name = step.argval
            if step.opname == "IMPORT_NAME":
                level, names = steps[place - 2].argval, steps[place - 1].argval
                try:
                    module = __import__(name, scope, None, names, level)
                except ImportError:
                    continue
                for taken in names or [None]:
                    used |= _taken(f"import {name} {level} {bool(names)}", module, [taken] if taken else [])
            elif step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                if name in scope:
                    after = (steps[at] for at in range(place + 1, len(steps)))
                    dots = itertools.takewhile(lambda it: it.opname in ("LOAD_ATTR", "LOAD_METHOD"), after)
                    used |= _taken(name, scope[name], (dot.argval for dot in dots))
                elif name in _REFLECTION:
                    used |= _public(scope)
    return used


def _taken(name: str, value: object, attributes: Iterable[str]) -> dict[str, object]:
    """Of a module of yours, `module.name` takes that name alone. Any other use may take all that it holds."""
    taken: dict[str, object] = {}
    for attribute in attributes:
        if not isinstance(value, ModuleType) or _is_library(value.__name__) or attribute not in vars(value):
            break
        taken[f"source of {name}"] = _source(value)
        name, value = f"{name}.{attribute}", vars(value)[attribute]
    return taken | {name: value}


def _public(scope: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in scope.items() if not name.startswith("__")}


class _Walk:
    def __init__(self, seen: dict[int, tuple[int, object]]) -> None:
        # The values are held, so that no temporary one passes its address on.
        self._seen = seen
        self._hash = hashlib.sha256()

    def of(self, value: object) -> bytes:
        self._add(value)
        return self._hash.digest()

    def _word(self, kind: str, content: bytes = b"") -> None:
        self._hash.update(f"{kind} {len(content)}:".encode(errors="backslashreplace"))
        self._hash.update(content)

    def _all(self, kind: str, values: Iterable[object]) -> None:
        self._word(kind)
        for value in values:
            self._add(value)
        self._word("end")

    def _add(self, value: Any) -> None:
        kind = type(value)
        if kind in _ATOMS:
            self._word("atom", ascii(value).encode())
        elif kind is int:
            self._word("int", hex(value).encode())
        elif kind is bytes or kind is bytearray:
            self._word(kind.__name__, value)
        elif kind is tuple:
            self._all("tuple", value)
        elif kind is set or kind is frozenset:
            self._all(kind.__name__, sorted(self._apart(member) for member in value))
        elif kind is CodeType:
            self._code(value)
        elif id(value) in self._seen:
            self._word(f"again {self._seen[id(value)][0]}")
        else:
            self._seen[id(value)] = len(self._seen), value
            self._compound(value)

    def _apart(self, member: object) -> bytes:
        """The order of a set differs between processes, so no member may depend on those before it."""
        known = len(self._seen)
        digest = _Walk(self._seen).of(member)
        while len(self._seen) > known:
            self._seen.popitem()
        return digest

    def _compound(self, value: Any) -> None:
        kind = type(value)
        if kind is list or kind in _VIEWS:
            self._all(kind.__name__, list(value))
        elif kind is weakref.ref:
            self._all("weak", [value()])
        elif kind is dict or kind is MappingProxyType:
            self._all("dict", (part for item in list(value.items()) for part in item))
        elif isinstance(value, ModuleType):
            self._module(value)
        elif value is os.environ:
            self._word("the environment, which is watched as it is read")
        elif callable(value) and (name := _library_name(value)):
            self._word(name)
        elif isinstance(value, type):
            self._all("class", [value.__qualname__, kind, value.__bases__, self._state(value, vars(value))])
        elif kind is _CACHE:
            self._all("cache", [value.__wrapped__, _remembered(value)])
        elif kind is FunctionType:
            self._function(value)
        elif kind is MethodType:
            self._all("method", [value.__func__, value.__self__])
        elif isinstance(value, staticmethod | classmethod):
            self._all(kind.__name__, [value.__func__])
        elif isinstance(value, property):
            self._all("property", [value.fget, value.fset, value.fdel])
        elif isinstance(value, functools.cached_property):
            self._all("cached", [value.func])
        elif isinstance(value, _LOCKS) or (isinstance(value, io.IOBase) and _is_sink(value)):
            self._word(kind.__name__)
        else:
            self._object(value)

    def _code(self, code: CodeType) -> None:
        """Without its file and lines, so that a comment or a move changes nothing."""
        arguments = code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount, code.co_flags
        names = code.co_names, code.co_varnames, code.co_freevars, code.co_cellvars
        self._all("code", [code.co_code, getattr(code, "co_exceptiontable", b""), arguments, names, code.co_consts])

    def _function(self, function: FunctionType) -> None:
        parts: list[object] = [sys.version_info[:2], function.__code__, function.__defaults__, function.__kwdefaults__]
        for cell in function.__closure__ or ():
            try:
                parts.append([cell.cell_contents])
            except ValueError:  # The variable has no value yet.
                parts.append([])
        if _is_library(home := function.__globals__.get("__name__", "")):
            parts.append(_release(home))
        else:
            parts.append(_used(function))
        self._all("function", [*parts, vars(function)])

    def _module(self, module: ModuleType) -> None:
        if _is_library(module.__name__):
            self._word(_release(module.__name__))
            return
        self._word(f"module {module.__name__}", _source(module))
        self._add(dict(sorted(_public(vars(module)).items())))

    def _state(self, owner: object, state: Mapping[str, object]) -> dict[str, object]:
        """Without what merely looking at an object leaves in it."""
        return {
            name: value
            for name, value in state.items()
            if name not in _ASIDE and not _is_view(getattr(type(owner), name, None) if type(name) is str else None)
        }

    def _object(self, value: Any) -> None:
        """Any other value is what pickling would keep of it."""
        kind = type(value)
        parts: Any
        try:
            if hasattr(kind, "_fingerprint"):
                parts = (kind, value._fingerprint())
            else:
                reduce = copyreg.dispatch_table.get(kind)
                parts = reduce(value) if reduce else value.__reduce_ex__(4)
        except (Opaque, RecursionError):
            raise
        except Exception as error:
            raise Opaque(f"a {kind.__qualname__} ({error})") from None
        if isinstance(parts, str):
            # It is pickled by its name, as a compiled function is.
            home = sys.modules.get(getattr(value, "__module__", None) or "")
            self._all(parts, [value.__wrapped__ if hasattr(value, "__wrapped__") else home and _source(home)])
            return
        maker, arguments, state, items, pairs = (*parts, None, None, None)[:5]
        state = self._state(value, state) if type(state) is dict else state
        self._all("object", [maker, arguments, state, list(items or ()), list(pairs or ())])


def _remembered(cache: "functools._lru_cache_wrapper[object]") -> list[object]:
    """The arguments and results in a `functools` cache, which only the garbage collector shows."""
    if not cache.cache_info().currsize or _is_library(cache.__module__):
        return []
    held = [it for it in gc.get_referents(cache) if it is not vars(cache)]
    # A cache with a limit shows each entry, and also a table of links to them.
    return [
        it
        for it in held
        if not (type(it) is dict and any(type(link).__name__ == "_lru_list_elem" for link in it.values()))
    ]


def _is_view(attribute: object) -> bool:
    """A library's cached property follows from the rest of its object."""
    return isinstance(attribute, functools.cached_property) and _is_library(attribute.func.__module__)


def _is_sink(stream: io.IOBase) -> bool:
    """Nothing can be learnt from a log."""
    return stream.closed or not stream.readable()
