"""Tells the native half when the interpreter is about to stop its daemon threads."""

import atexit

from . import _core


class _LastHandler:
    """Any other exit handler may still search, and `atexit` drops its handlers only when all have run."""

    has_run = False

    def __call__(self) -> None:
        self.has_run = True

    def __del__(self) -> None:
        # A child of `multiprocessing` drops the handlers as it starts.
        if self.has_run:
            _core.close()


def close_at_exit() -> None:
    atexit.register(_LastHandler())
