"""Generate the C++ template instances that a link is missing."""

from typing import Any


def generate(env: Any) -> None:
    """Add the tool to an SCons environment; also usable as `tools=['default', generate]`."""
    from scons_inst.frontends.scons import install

    install(env)


def exists(env: Any) -> bool:
    return True
