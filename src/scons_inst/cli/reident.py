"""`scons-inst reident`."""

import argparse
import codecs
import sys

from scons_inst.cli.templates_options import say
from scons_inst.render import write_atomically


def register(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "reident",
        help="sort, respell and number the entries of templates files",
        description="Sort entries by file, give declarations one spacing, and give a free identifier to each entry "
        "whose own is repeated or below 1000. The files are changed in place.",
    )
    parser.add_argument("files", metavar="FILE", nargs="+", help="a templates file; - filters standard input")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a file would change")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from scons_inst.aips.lines import load
    from scons_inst.aips.reader import read_all
    from scons_inst.aips.reident import reident

    contents = {path: load(path) for path in dict.fromkeys(arguments.files)}
    # Every file is read and numbered before the first is written.
    results = [reident(file) for file in read_all(contents.items(), repeats_allowed=True)]
    status = 0
    for (path, old), (text, notes) in zip(contents.items(), results, strict=True):
        new = codecs.BOM_UTF8 * old.startswith(codecs.BOM_UTF8) + text
        if arguments.check:
            if new != old:
                say(f"{path} would change")
                status = 1
            continue
        if path == "-":
            sys.stdout.buffer.write(new)
        elif new != old:
            write_atomically(path, new)
        for note in notes:
            print(note, file=sys.stderr)
    return status
