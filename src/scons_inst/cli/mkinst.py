"""`scons-inst mkinst`."""

import argparse
from pathlib import Path

from scons_inst.cli.templates_options import add_namespace, say


def register(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "mkinst",
        help="write one source for each entry of a templates file",
        description="Write one source for each entry of a templates file, and delete those whose entry is gone.",
    )
    parser.add_argument("file", metavar="FILE", help="the templates file; - reads standard input")
    parser.add_argument("-o", "--output", metavar="DIR", type=Path, required=True, help="the folder for the sources")
    add_namespace(parser)
    parser.add_argument(
        "--line-directives",
        action="store_true",
        help="mark each line's place in FILE with #line instead of a comment",
    )
    parser.add_argument("-q", "--quiet", action="store_true", help="print only faults")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from scons_inst.aips.folder import synchronize
    from scons_inst.aips.reader import read_paths

    (file,) = read_paths([arguments.file])
    written, deleted = synchronize(
        file, arguments.output, arguments.namespace or "", line_directives=arguments.line_directives
    )
    if not arguments.quiet:
        for verb, paths in (("wrote", written), ("deleted", deleted)):
            for path in paths:
                say(f"{verb} {path}")
        say(f"{len(written)} written, {len(file.entries) - len(written)} unchanged, {len(deleted)} deleted")
    return 0
