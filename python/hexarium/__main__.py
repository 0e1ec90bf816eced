"""The `hexarium` command, also as `python -m hexarium`."""

import signal
import sys

from . import _native


def main() -> None:
    """Run the command on this process's arguments, and exit with its status."""
    # Python's own handler would only take note of Ctrl-C until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["hexarium", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
