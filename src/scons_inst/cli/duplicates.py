"""`scons-inst duplicates`."""

import argparse
import os

from scons_inst.cli.templates_options import add_namespace, say


def register(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "duplicates",
        help="list declarations that stand more than once in templates files",
        description="List declarations that stand more than once in templates files, and fail if there are any.",
    )
    parser.add_argument("files", metavar="FILE", nargs="+", help="a templates file; - reads standard input")
    add_namespace(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from scons_inst.aips.duplicates import duplicates
    from scons_inst.aips.reader import read_paths
    from scons_inst.aips.tokens import canonical

    paths = {os.path.realpath(path): path for path in arguments.files}.values()
    groups = duplicates(read_paths(paths, repeats_allowed=True), arguments.namespace or "")
    for places in groups:
        say(canonical(places[0].line.text))
        for path, entry, line in places:
            say(f"  {path}:{line.number}: {entry.identifier:04} {entry.implementation}")
    return 1 if groups else 0
