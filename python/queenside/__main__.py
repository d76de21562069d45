"""The `queenside` command."""

import os
import signal
import sys

from . import _core


def main() -> int:
    """Runs the command line, and gives its exit code."""
    # The command handles Ctrl-C itself, and Python would raise it again at the end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.command(os.path.abspath(sys.argv[0]), sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
