"""`scons-inst verify`: does a library link with its headers alone?"""

import argparse
import os

_EXAMPLES = """\
examples:
  scons-inst verify libmodel.a
  scons-inst verify libmodel.a libbase.a        libbase.a may supply what libmodel.a needs
  scons-inst verify libmodel.a -L lib -lbase    the same, with the flags of a link
  scons-inst verify --cxx arm-linux-gnueabihf-g++ -L sysroot/lib libmodel.so

exit status: 0 closed, 1 instances are open or a file cannot be read, 2 wrong usage
"""


def register(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "verify",
        help="list the instances that a library needs and nothing supplies",
        description="List the template instances that a library needs and nothing supplies, and who needs each.\n"
        "The compiler's standard library counts as present.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("library", metavar="LIBRARY", help="the archive or shared library to check")
    parser.add_argument("others", nargs="*", default=[], metavar="OTHER", help="libraries that it will be linked with")
    parser.add_argument("--cxx", metavar="COMMAND", help="the compiler, with any flags (default: $CXX, or c++)")
    parser.add_argument(
        "-l", dest="names", action="append", default=[], metavar="NAME", help="another library, as a linker finds it"
    )
    parser.add_argument(
        "-L",
        dest="folders",
        action="append",
        default=[],
        metavar="FOLDER",
        help="also look here for -l libraries, and for what shared libraries load and linker scripts name",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from scons_inst.report import toolchain
    from scons_inst.report.verify import find_library, verify

    compiler = toolchain.ask(arguments.cxx or os.environ.get("CXX") or "c++")
    others = [*arguments.others, *(find_library(name, compiler, arguments.folders) for name in arguments.names)]
    verdict = verify(arguments.library, others, compiler, arguments.folders)
    for line in verdict.lines():
        print(line)
    return 1 if verdict.open else 0
