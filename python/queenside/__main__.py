"""The `queenside` command."""

import os
import signal
import sys
import sysconfig

from . import _core


def main() -> int:
    """Runs the command line, and gives its exit code."""
    # The command handles Ctrl-C itself, and Python would raise it again at the end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    script = os.path.join(sysconfig.get_path("scripts"), "queenside") if __name__ == "__main__" else sys.argv[0]
    return _core.command(os.path.abspath(script), sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
