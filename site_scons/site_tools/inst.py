"""The SCons tool `inst`: generates the template instances that a link is missing."""

from scons_inst import exists, generate

__all__ = ["exists", "generate"]
