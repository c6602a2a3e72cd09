"""`scons-inst run`."""

import sys

from scons_inst.frontends.launcher import compiles
from scons_inst.frontends.launcher.arguments import USAGE, Invocation


def launch(words: list[str]) -> int:
    if words in (["-h"], ["--help"]):
        print(USAGE)
        return 0
    try:
        call = Invocation(words)
    except ValueError as error:
        print(f"scons-inst: {error}", file=sys.stderr)
        return 2
    if not call.makes_something:
        return compiles.pass_through(call)
    if call.has("-c"):
        return compiles.run(call)
    from scons_inst.frontends.launcher import links

    return links.run(call)
