"""The SCons tool."""

from typing import Any

from scons_inst.tool import mkinst


def install(env: Any) -> None:
    mkinst.install(env)
