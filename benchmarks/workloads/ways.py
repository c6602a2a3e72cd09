"""The ways in which a workload is built, chosen with WAY= on the command line.

headers  every source sees the definitions
tool     the definitions are hidden, and the tool supplies the instances
lists    the definitions are hidden, no tool is loaded, and the lists from `scons inst` are compiled
frepo    every source sees the definitions, and GCC's -frepo assigns each instance to one of them
"""

from pathlib import Path

from SCons.Script import ARGUMENTS, AlwaysBuild, Default, Environment

WAY = ARGUMENTS.get("WAY", "tool")
HIDES_DEFINITIONS = WAY in ("tool", "lists")


def environment(flags, **variables):
    env = Environment(
        tools=["default", "inst"] if WAY == "tool" else ["default"],
        CXX=ARGUMENTS.get("CXX", "g++"),
        CXXFLAGS=[*flags, "-w", *ARGUMENTS.get("OPT", "-O0 -g").split(), *["-frepo"] * (WAY == "frepo")],
        **variables,
    )
    env["ENV"]["HOME"] = env.Dir("bin").abspath
    return env


def program(env, name, sources):
    """`scons check` runs it. Each program tests itself, or prints what every way must print."""
    if WAY == "lists":
        sources = [*sources, *sorted(map(str, Path("lists", name).glob("*.cpp")))]
    target = env.Program(f"bin/{name}", sources, INST_FILE=f"lists/{name}/templateInst.cpp")
    Default(target)
    AlwaysBuild(env.Alias("check", target, f"cd bin && ./{name} < /dev/null > {name}.log 2>&1"))


def listed():
    return [Path(line) for line in Path("sources.txt").read_text().split() if ARGUMENTS.get("ONLY", "") in line]
