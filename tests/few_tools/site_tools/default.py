"""Stands in for SCons's `default` tool, which looks for every language and asks Clang for its version three times."""


def generate(env):
    for name in ["gcc", "g++", "gas", "gnulink", "ar", "filesystem", "textfile"]:
        env.Tool(name)


def exists(env):
    return True
