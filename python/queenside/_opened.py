"""What a run takes from outside its function: files, folders, the environment, `sys.argv` and shared generators.

Python's audit events show most of it. For the rest, a run gets stand-ins that report their use.
"""

import contextlib
import functools
import importlib.util
import os
import pathlib
import pickle
import random
import stat
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import FrameType, ModuleType
from typing import Any, SupportsIndex, TypeAlias

from ._fingerprint import fingerprint, is_installed

# Nothing can be seen of what lies behind these events.
_UNKNOWN = {
    **dict.fromkeys(
        "subprocess.Popen os.system os.fork os.forkpty os.posix_spawn os.spawn os.startfile".split(),
        "they start a process",
    ),
    "_winapi.CreateProcess": "they start a process",
    "socket.connect": "they make a connection",
    "builtins.input": "they ask for input",
}
_HEARD = frozenset(
    {*_UNKNOWN, "open", "os.rename", "os.mkdir", "os.listdir", "os.scandir", "sqlite3.connect", "ctypes.dlopen"}
)
# These ask on behalf of their callers.
_GO_BETWEENS = frozenset({"os", "posixpath", "ntpath", "genericpath", "collections.abc", "_collections_abc", __name__})
# These look at code only to find it or to show a line of it, as a warning does.
_ONLOOKERS = ("importlib", "_frozen_importlib", "zipimport", "linecache", "inspect")
# These raise no event. On Windows `os.path` does without `os.stat`, and Python 3.10's `pathlib` keeps its own.
_PROBES: list[tuple[object, str]] = [(os, name) for name in ("stat", "lstat", "access")]
if os.name == "nt":
    _PROBES += [(os.path, name) for name in ("exists", "isfile", "isdir")]
if _accessor := getattr(pathlib, "_NormalAccessor", None):
    _PROBES.append((_accessor, "stat"))

_Stamp: TypeAlias = tuple[int, int] | None
_stat = os.stat


def _stamp(name: str) -> _Stamp:
    """It is alike for all that is no plain file."""
    try:
        found = _stat(name)
    except (OSError, ValueError):
        return None
    return (found.st_size, found.st_mtime_ns) if stat.S_ISREG(found.st_mode) else (-1, 0)


@dataclass(eq=False)
class Opened:
    """The notes of one run."""

    # Files, with those that were missing, and the folders that were listed.
    read: set[str] = field(default_factory=set)
    wrote: set[str] = field(default_factory=set)
    probed: set[str] = field(default_factory=set)
    consulted: set[str] = field(default_factory=set)
    # Why its inputs cannot be known.
    unknown: str | None = None
    _home: str = field(default_factory=os.getcwd)
    # What it read before it wrote there, as it was then.
    _found: dict[str, _Stamp] = field(default_factory=dict)

    def note(self, notes: set[str], path: Any) -> None:
        name = os.fsdecode(path)
        if name.endswith(".pyc") and "__pycache__" in name:
            name = importlib.util.source_from_cache(name)
        if (here := os.getcwd()) != self._home:
            name = os.path.join(here, name)
        if name and not (is_installed(name) or "__pycache__" in name or name.startswith(("/dev/", "/proc/", "/sys/"))):
            notes.add(name)
            if notes is self.read and name not in self.wrote:
                self._found.setdefault(name, _stamp(name))

    def hear(self, event: str, details: tuple[Any, ...], asker: str) -> None:
        if event in _UNKNOWN or asker.startswith("multiprocessing.popen_"):
            self.unknown = _UNKNOWN.get(event, _UNKNOWN["os.fork"])
        elif event == "open" and asker != "tokenize":
            flags = details[2]
            is_output = flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL)
            # `tempfile` opens a folder to make a file in it.
            if is_output or not os.path.isdir(details[0]):
                self.note(self.wrote if is_output else self.read, details[0])
        elif event == "os.rename":
            self.note(self.wrote, details[1])
        elif event == "os.mkdir" and not _stamp(details[0]):
            self.note(self.wrote, details[0])
        elif event in ("os.listdir", "os.scandir") and not asker.startswith(_ONLOOKERS):
            self.note(self.read, details[0] or os.curdir)
        elif event == "ctypes.dlopen":
            self.note(self.read, details[0])
        elif event == "sqlite3.connect" and (name := os.fsdecode(details[0])) != ":memory:":
            if name.startswith("file:") or (_stamp(f"{name}-wal") or (0, 0))[0]:
                self.unknown = f"the database {name} is more than a file"
            self.note(self.read, name)
            self.note(self.probed, f"{name}-wal")

    def close(self) -> None:
        for name, before in self._found.items():
            if _stamp(name) != before:
                self.wrote.add(name)
                if before and before[0] > 0:
                    self.unknown = f"they change {name}, which they read"
        self.probed -= self.read | self.wrote
        # A folder that it made may gain the files of others.
        self.read -= {name for name in self.wrote if not os.path.isdir(name)}
        if (workers := sys.modules.get("multiprocessing")) and workers.active_children():
            self.unknown = "worker processes are running"


_listeners: list[Opened] = []


def _asker() -> FrameType:
    """The frame that wants to know, which is this module's own if it is only taking notes."""
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__name__") in _GO_BETWEENS:
        if frame.f_code is Opened.hear.__code__:
            break
        frame = frame.f_back
    return frame


def _hear(event: str, details: tuple[Any, ...]) -> None:
    if event in _HEARD:
        for opened in _listeners:
            # An error here would reach the user's own call, which may have been given a descriptor.
            with contextlib.suppress(TypeError, ValueError, IndexError, OSError):
                opened.hear(event, details, _asker().f_globals.get("__name__") or "")


@functools.cache
def _listen() -> None:
    """A hook cannot be removed, so there is one for the whole process."""
    sys.addaudithook(_hear)


def _probe(path: object = None, *_: object, **__: object) -> None:
    if not (_asker().f_globals.get("__name__") or "").startswith((*_ONLOOKERS, __name__)):
        for opened in _listeners:
            with contextlib.suppress(TypeError, ValueError, OSError):
                opened.note(opened.probed, path)


def _consult(setting: str) -> None:
    for opened in _listeners:
        opened.consulted.add(setting)


def _consult_environment(setting: str) -> None:
    """A library asks for much that differs between shells and changes no result, such as `TMPDIR`."""
    frame = _asker()
    file = frame.f_globals.get("__file__") or ""
    if frame.f_globals.get("__name__") == "__main__" or not is_installed(file):
        _consult(setting)


class _Environment(os._Environ[str]):
    def __getitem__(self, name: str) -> str:
        _consult_environment(f"${name.upper() if os.name == 'nt' else name}")
        return super().__getitem__(name)

    def __iter__(self) -> Iterator[str]:
        _consult_environment("os.environ")
        return super().__iter__()


class _Arguments(list[str]):
    def __getitem__(self, place: SupportsIndex | slice) -> Any:
        if place != 0:
            _consult("sys.argv")
        return super().__getitem__(place)

    def __iter__(self) -> Iterator[str]:
        _consult("sys.argv")
        return super().__iter__()

    def __len__(self) -> int:
        _consult("sys.argv")
        return super().__len__()

    def __contains__(self, word: object) -> bool:
        _consult("sys.argv")
        return super().__contains__(word)


class _Spy:
    """Stands in for a function, also in sets such as `os.supports_dir_fd`."""

    def __init__(self, function: Callable[..., object], tell: Callable[..., None]) -> None:
        self._function, self._tell = function, tell

    def __call__(self, *arguments: object, **keywords: object) -> object:
        self._tell(*arguments, **keywords)
        return self._function(*arguments, **keywords)

    def __getattr__(self, name: str) -> object:
        return getattr(vars(self).get("_function"), name)

    def __eq__(self, other: object) -> bool:
        return self._function == other

    def __hash__(self) -> int:
        return hash(self._function)


@contextlib.contextmanager
def _replaced(owner: object, name: str, stand_in: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, stand_in)
    try:
        yield
    finally:
        setattr(owner, name, original)


class _Generator:
    """A generator that the whole process shares."""

    def __init__(self, module: ModuleType, get: Callable[[], Any], put: Callable[[Any], None]) -> None:
        self.name, self._module, self._get, self._put = module.__name__, module, get, put
        self._start = get()
        self.mark = fingerprint(self._start).hex()

    @contextlib.contextmanager
    def lent(self, seed: int) -> Iterator[None]:
        """Draws follow from the run's seed and the caller's state, and not from which runs were owed."""
        self._module.seed(int.from_bytes(fingerprint((self.mark, seed))[:4], "little"))
        given: bytes | None = pickle.dumps(self._get())

        def settle(*_: object, **__: object) -> None:
            """Once a run has seeded it, the caller's state is of no account."""
            nonlocal given
            if given and given != pickle.dumps(self._get()):
                _consult(self.name)
            given = None

        with _replaced(self._module, "seed", _Spy(self._module.seed, settle)):
            yield
        settle()

    def restore(self) -> None:
        self._put(self._start)


def _look(name: str) -> object:
    with contextlib.suppress(OSError, ValueError):
        return sorted(os.listdir(name))
    return _stamp(name)


class Watch:
    """Watches the runs of one call of an experiment."""

    def __init__(self) -> None:
        import numpy.random

        self._generators = [
            _Generator(random, random.getstate, random.setstate),
            _Generator(numpy.random, lambda: numpy.random.get_state(legacy=False), numpy.random.set_state),
        ]
        self.settings = {
            **{ascii(f"${name}")[1:-1]: ascii(value) for name, value in os.environ.items()},
            **{generator.name: generator.mark for generator in self._generators},
            "os.environ": ascii(sorted(os.environ.items())),
            "sys.argv": ascii(sys.argv[1:]),
        }
        self.unknown: str | None = None
        self._consulted: set[str] = set()
        # How the runs left each path that they saw.
        self._paths: dict[str, object] = {}
        self._read: set[str] = set()

    @contextlib.contextmanager
    def run(self, seed: int) -> Iterator[Opened]:
        """Collects what any thread does meanwhile, but for the files of installed packages."""
        _listen()
        with contextlib.ExitStack() as stack:
            for owner, name in _PROBES:
                stack.enter_context(_replaced(owner, name, _Spy(getattr(owner, name), _probe)))
            stack.enter_context(_replaced(os.environ, "__class__", _Environment))
            stack.enter_context(_replaced(sys, "argv", _Arguments(sys.argv)))
            _listeners.append(opened := Opened())
            stack.callback(self._end, opened)
            for generator in self._generators:
                stack.enter_context(generator.lent(seed))
            yield opened

    def _end(self, opened: Opened) -> None:
        _listeners.remove(opened)
        opened.close()
        opened.consulted = {ascii(name)[1:-1] for name in opened.consulted}
        self.unknown = self.unknown or opened.unknown
        self._consulted |= opened.consulted
        self._read |= opened.read
        self._paths |= dict.fromkeys(opened.read | opened.probed)

    def continues(self, earlier: "Watch") -> bool:
        """Whether all is as the runs of `earlier` saw it. If so, this one answers for them too."""
        is_same = (
            not earlier.unknown
            and all(self.settings.get(name) == earlier.settings.get(name) for name in earlier._consulted)
            and all(earlier._state(name) == then for name, then in earlier._paths.items())
        )
        if is_same:
            self._consulted |= earlier._consulted
            self._paths |= earlier._paths
            self._read |= earlier._read
        return is_same

    def _state(self, name: str) -> object:
        return _look(name) if name in self._read else _stamp(name)

    def close(self) -> None:
        self._paths = {name: self._state(name) for name in self._paths}
        for generator in self._generators:
            generator.restore()
