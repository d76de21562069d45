"""The `queenside` command.

It also runs as a plain file, and then needs nothing on Python's path. That is how MiniZinc is told to start it, since
no script's place is known for every kind of installation.
"""

import importlib
import os
import signal
import sys


def main() -> int:
    """Runs the command line, and gives its exit code."""
    # The command handles Ctrl-C itself, and Python would raise it again at the end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    file = os.path.abspath(__file__)
    if not __package__:
        sys.path.insert(0, os.path.dirname(file))
    core = importlib.import_module(f"{__package__}._core" if __package__ else "_core")
    return int(core.command([sys.executable, file], sys.argv[1:]))


if __name__ == "__main__":
    sys.exit(main())
