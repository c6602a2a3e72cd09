"""The commands of `scons-inst`, and their arguments."""

import argparse
from importlib.metadata import version

from scons_inst.cli import duplicates, mkinst, other_builds, reident, report, scons, usage, verify, why

_EXAMPLES = """\
examples:
  scons-inst scons -j8                 build a project that does not load the tool
  scons-inst scons inst                write its templateInst.cpp
  make CXX='scons-inst run g++'        give a Makefile's links their instances
  scons-inst mkinst templates -o gen   write one source for each entry
  scons-inst unused templates app      list the entries that app does not need
  scons-inst report build/             show what template instances cost
  scons-inst why 'Stack<int>' build/   show who defines and who needs them
  scons-inst verify libmodel.a         list the instances that a library lacks

exit status: 0 success, 1 a finding or a fault in the input, 2 wrong usage
"""


def parse(words: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scons-inst",
        description="Generate, list and explain C++ template instances.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('scons-inst')}")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (scons, other_builds, mkinst, reident, duplicates, usage, report, why, verify):
        module.register(subparsers)
    command = subparsers.choices.get(words[0]) if words else None
    if not command:
        return parser.parse_args(words)
    if command.get_default("takes_any_arguments"):
        return argparse.Namespace(run=command.get_default("run"), rest=words[1:])
    # Options may stand between files.
    return command.parse_intermixed_args(words[1:]) if "--" not in words else command.parse_args(words[1:])
