"""Time each command on the synthetic workload, at several sizes.

For each it prints the CPU seconds of all processes, then the CPU seconds and the peak memory of the Python process
alone. Uses the scons-inst that this Python imports, with -j2.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from lay import lay

# It runs a console script inside this process, so that its own use is apart from that of the compilers.
_MEASURED = """
import atexit, json, resource, runpy, sys
def report(path=sys.argv[1]):
    own, others = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    with open(path, "w") as file:
        json.dump([sum(own[:2]) + sum(others[:2]), sum(own[:2]), own.ru_maxrss >> 10], file)
atexit.register(report)
sys.argv = sys.argv[2:]
runpy.run_path(sys.argv[0], run_name="__main__")
"""
_OTHER_TARGETS = """
if ARGUMENTS.get('WHOLE'):
    env.Append(CPPDEFINES=['WITH_DEFINITIONS'])
if ARGUMENTS.get('CLOSED'):
    env.StaticLibrary('bin/closed', Glob('tests/use*.cpp'), INST_CLOSED=True)
"""
SCONS = ["scons", "-Q", "-j2"]
CLEAN = [*SCONS, "-c", "CLOSED=1", "bin"]
STEPS = {
    "headers": (CLEAN, [*SCONS, "WAY=headers"]),
    "nothing-missing": (CLEAN, [*SCONS, "WHOLE=1"]),
    "build": (CLEAN, SCONS),
    "report": (SCONS, ["scons-inst", "report", "tests", "bin"]),
    "why": (SCONS, ["scons-inst", "why", "Box1<*>::step0", "tests", "bin"]),
    "closed-archive": (CLEAN, [*SCONS, "CLOSED=1", "bin/libclosed.a"]),
    "verify": ([*SCONS, "CLOSED=1", "bin/libclosed.a"], ["scons-inst", "verify", "bin/libclosed.a"]),
    "mkinst": (CLEAN, ["scons-inst", "mkinst", "-q", "-o", "made", "entries"]),
    "inst": (CLEAN, [*SCONS, "inst"]),
    "inst-check": ([*SCONS, "inst"], [*SCONS, "inst-check"]),
}
"""For each, the command that prepares it and the one that is timed."""


def _run(folder: Path, command: list[str]) -> list[float]:
    script, figures = Path(sys.executable).with_name(command[0]), folder.parent / "figures.json"
    done = subprocess.run(
        [sys.executable, "-c", _MEASURED, figures, script, *command[1:]], cwd=folder, capture_output=True, text=True
    )
    if done.returncode:
        raise SystemExit(f"{done.stderr[-3000:]}\n{' '.join(command)} failed")
    used: list[float] = json.loads(figures.read_text())
    return used


def _lay(folder: Path, size: int) -> None:
    lay("synthetic", folder, size)
    with open(folder / "SConstruct", "a") as file:
        file.write(_OTHER_TARGETS)
    entries = []
    for box in range(size // 2):
        for value in range(4):
            entries.append(f"{1000 + value} Box{box}.tpp Value{value}.h template class Box{box}<Value{value}>\n")
    (folder / "entries").write_text("".join(entries))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", type=int, nargs="+", metavar="SOURCES")
    parser.add_argument("--steps", nargs="+", choices=list(STEPS), default=list(STEPS))
    arguments = parser.parse_args()
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "project")
            _lay(folder, size)
            for step in arguments.steps:
                preparation, command = STEPS[step]
                _run(folder, preparation)
                total, own, megabytes = _run(folder, command)
                print(f"{size:5} {step:16} {total:7.2f} s   Python {own:6.2f} s {megabytes:5} MB", flush=True)


if __name__ == "__main__":
    main()
