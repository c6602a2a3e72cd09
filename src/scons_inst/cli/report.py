"""`scons-inst report`: what template instances cost."""

import argparse
import gc
import os
import sys

from scons_inst.errors import InstError
from scons_inst.report.options import FILES_HELP, count

_EXAMPLES = """\
examples:
  scons-inst report build/                       every object and archive under build/
  scons-inst report --sort bytes --top 50 app    the largest instances in a program
  scons-inst report --json *.o | jq .totals
  scons-inst report --html report.html *.o libmodel.a

exit status: 0 success, 1 a file cannot be read or written, 2 wrong usage
"""
_ROWS = 20


def register(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "report",
        help="show what template instances cost",
        description="Show the copies of each template instance, their bytes, and the bytes that a link discards.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help=FILES_HELP)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON, with every copy of every instance")
    form.add_argument(
        "--html", nargs="?", const="-", metavar="PAGE", help="write a page with a treemap (default: print it)"
    )
    parser.add_argument(
        "--sort",
        choices=("discarded", "bytes", "copies"),
        default="discarded",
        help="what comes first (default: discarded)",
    )
    parser.add_argument(
        "--top", type=count, metavar="N", help=f"rows in each list, 0 for all (default: {_ROWS}; all in JSON)"
    )
    parser.set_defaults(run=run)


def _check_page(path: str) -> None:
    """`--html *.o` makes the first object the page."""
    if path == "-" or path.endswith((".html", ".htm")) or not os.path.exists(path):
        return
    if os.path.isfile(path):
        with open(path, "rb") as file:
            if file.read(14).lower() in (b"", b"<!doctype html"):
                return
    raise InstError(f"{path} exists and is not a page; write --html report.html, or --html - to print the page")


def run(arguments: argparse.Namespace) -> int:
    from scons_inst.render import encode, write_atomically
    from scons_inst.report.costs import measure
    from scons_inst.report.export import as_html, as_json
    from scons_inst.report.table import as_table

    if arguments.html is not None:
        _check_page(arguments.html or os.curdir)
    # At its usual rate the collector spends a quarter of the run walking symbols that stay alive.
    gc.set_threshold(200_000)
    report = measure(arguments.files, arguments.sort)
    if arguments.html == "-":
        sys.stdout.buffer.write(encode(as_html(report)))
    elif arguments.html:
        write_atomically(arguments.html, encode(as_html(report)))
    elif arguments.json:
        sys.stdout.write(as_json(report, arguments.top or None))
    else:
        sys.stdout.write(as_table(report, _ROWS if arguments.top is None else arguments.top or None))
    return 0
