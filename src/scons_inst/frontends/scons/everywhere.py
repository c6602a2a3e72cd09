"""SCons itself, with the tool in every environment of a project that does not load it."""

import sys
from collections.abc import Sequence

import SCons.Environment
import SCons.Script

from scons_inst.frontends.scons import install, internals


def run_scons(arguments: Sequence[str]) -> int:
    """Does not return: SCons ends the process."""
    internals.call_for_every_environment(install)
    sys.argv = ["scons", *arguments]
    SCons.Script.main()
    return 0
