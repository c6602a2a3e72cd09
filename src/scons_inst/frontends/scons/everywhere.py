"""SCons itself, with the tool in every environment of a project that does not load it."""

import sys
from collections.abc import Sequence
from typing import Any

import SCons.Environment
import SCons.Script

from scons_inst import generate


def run_scons(arguments: Sequence[str]) -> int:
    """Does not return: SCons ends the process."""
    initialise = SCons.Environment.Base.__init__

    def with_the_tool(env: Any, *given: Any, **named: Any) -> None:
        initialise(env, *given, **named)
        generate(env)

    SCons.Environment.Base.__init__ = with_the_tool
    sys.argv = ["scons", *arguments]
    SCons.Script.main()
    return 0
