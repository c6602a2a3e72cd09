"""`scons-inst used` and `scons-inst unused`."""

import argparse
import os
import sys

from scons_inst.cli.templates_options import say


def register(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    for name, job in (("used", "that the programs need"), ("unused", "that none of the programs needs")):
        parser = subparsers.add_parser(
            name,
            help=f"list the entries of a templates file {job}",
            description=f"List the entries {job}, judging by the symbols of a finished build. "
            "An entry that cannot be judged is in neither list, and is named on standard error.",
        )
        parser.add_argument("file", metavar="FILE", help="the templates file")
        parser.add_argument("programs", metavar="PROGRAM", nargs="+", help="a program, shared library or object")
        parser.add_argument(
            "--objects",
            metavar="PATH",
            action="append",
            help="an object, a library or a folder of them, to hold the entries' and the programs' objects; "
            "may be repeated (default: the current folder and those of FILE and the programs)",
        )
        parser.set_defaults(run=run, need=name)


def run(arguments: argparse.Namespace) -> int:
    from scons_inst.aips.reader import read_paths
    from scons_inst.aips.usage import Need, verdicts

    (file,) = read_paths([arguments.file])
    nearby = [os.curdir, *(os.path.dirname(path) or os.curdir for path in [arguments.file, *arguments.programs])]
    for verdict in verdicts(file, arguments.programs, arguments.objects or list(dict.fromkeys(nearby))):
        entry = verdict.entry
        label = f"{file.path}:{entry.number}: {entry.identifier:04} {entry.implementation}"
        if verdict.need is Need(arguments.need):
            say(label)
        elif verdict.need is Need.UNSURE:
            print(f"{label} may be needed: {verdict.doubt}", file=sys.stderr)
    return 0
