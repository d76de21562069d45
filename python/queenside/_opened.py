"""The files that a piece of work opens, or names to a program that it starts, by Python's audit events."""

import contextlib
import functools
import importlib.util
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ._fingerprint import is_installed


def _stamp(name: str) -> tuple[int, int] | None:
    return (os.path.getsize(name), os.stat(name).st_mtime_ns) if os.path.isfile(name) else None


@dataclass(eq=False)
class Opened:
    read: set[str] = field(default_factory=set)
    wrote: set[str] = field(default_factory=set)
    # The words of programs, each with its stamp from before the program ran.
    _named: dict[str, tuple[int, int] | None] = field(default_factory=dict)

    def note(self, name: str, is_written: bool) -> None:
        if name.endswith(".pyc") and "__pycache__" in name:
            name = importlib.util.source_from_cache(name)
        if not is_installed(name) and "__pycache__" not in name:
            (self.wrote if is_written else self.read).add(name)

    def start(self, arguments: Iterable[str], folder: str) -> None:
        words = [word for argument in arguments for word in (argument, *argument.replace("=", " ").split())]
        for name in (*(os.path.join(folder, word) for word in words), shutil.which(words[0]) or ""):
            self._named.setdefault(name, _stamp(name))

    def close(self) -> None:
        for name, before in self._named.items():
            if now := _stamp(name):
                self.note(name, now != before)


_listeners: list[Opened] = []


def _hear(event: str, details: tuple[Any, ...]) -> None:
    if event not in ("open", "os.rename", "subprocess.Popen"):
        return
    for opened in _listeners:
        # An error here would reach the user's own call, which may have been given a descriptor.
        with contextlib.suppress(TypeError, ValueError, IndexError, OSError):
            # `tokenize` opens a source only to show a line of it, as a warning does.
            if event == "open" and sys._getframe(1).f_globals.get("__name__") != "tokenize":
                opened.note(os.fsdecode(details[0]), bool(details[2] & (os.O_WRONLY | os.O_RDWR)))
            elif event == "os.rename":
                opened.note(os.fsdecode(details[1]), True)
            elif event == "subprocess.Popen":
                arguments = [details[1]] if isinstance(details[1], str) else details[1]
                opened.start(map(os.fsdecode, arguments), os.fsdecode(details[2] or ""))


@functools.cache
def _listen() -> None:
    """A hook cannot be removed, so there is one for the whole process."""
    sys.addaudithook(_hear)


@contextlib.contextmanager
def opening() -> Iterator[Opened]:
    """Collects what any thread opens meanwhile, but for the files of installed packages."""
    _listen()
    _listeners.append(opened := Opened())
    try:
        yield opened
    finally:
        _listeners.remove(opened)
        opened.close()
