"""What the commands on `templates` files share."""

import argparse
import sys

from scons_inst.render import encode


def _namespace(name: str) -> str:
    from scons_inst.aips.reader import NAMESPACE

    if not NAMESPACE.fullmatch(name):
        raise argparse.ArgumentTypeError(f"{name!r} is not the name of a namespace")
    return name


def add_namespace(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--namespace",
        metavar="NAME",
        type=_namespace,
        help="the namespace in which entries start: casa for AIPS++ (default: the global one)",
    )


def say(text: str) -> None:
    """Print a line that may hold bytes of any encoding."""
    sys.stdout.buffer.write(encode(f"{text}\n"))
