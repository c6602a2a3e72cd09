"""`scons-inst why`: who defines an instance, and who needs it."""

import argparse

from scons_inst.report.options import FILES_HELP, count

_EXAMPLES = """\
examples:
  scons-inst why 'Stack<int, 8>::pop' main.o libmodel.a
  scons-inst why 'Stack<*>::push' build/
  scons-inst why _ZN5StackIiLi8EE3popEv app libmodel.so

exit status: 0 something matches, 1 nothing does or a file cannot be read, 2 wrong usage
"""


def register(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "why",
        help="show who defines an instance and who needs it",
        description="Show who defines the matching template instances, and the chain of objects that needs them.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "pattern",
        metavar="PATTERN",
        help="part of a name as written, as a linker prints it, or mangled; * stands for anything",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help=FILES_HELP)
    parser.add_argument(
        "--top",
        type=count,
        default=20,
        metavar="N",
        help="instances, and files for each, to show; 0 for all (default: 20)",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from scons_inst.report.why import explain

    for line in explain(arguments.pattern, arguments.files, arguments.top or None):
        print(line)
    return 0
