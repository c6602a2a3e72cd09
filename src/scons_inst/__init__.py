"""Generate the C++ template instances that a link is missing."""


def generate(env: object) -> None:
    """Add the tool to an SCons environment; also usable as `tools=['default', generate]`."""
    from scons_inst.frontends.scons import install

    install(env)


def exists(env: object) -> bool:
    return True
