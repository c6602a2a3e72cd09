"""Build a workload with its definitions in the headers and with the tool, and print the CPU times and their ratios.

The steps are a clean build, a null build, and the workload's edits.txt. Each edit adds a variable to the function that
follows the given text; a last one adds a call of the C library to the edited source. Needs Debian, and root the first
time. Uses the `scons` on PATH, with -j2.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

from lay import WORKLOADS, lay

VARIABLE = b"volatile int edited = 0; (void)edited;"
CALL = b"volatile double zero = 0; if (__builtin_cbrt(zero) > 1) __builtin_abort();"
Seconds = dict[str, list[float]]
"""For each step, the times of its runs."""


def _scons(folder: Path, *arguments: str) -> tuple[float, str]:
    before = os.times()
    done = subprocess.run(["scons", "-Q", "-j2", *arguments], cwd=folder, capture_output=True, errors="replace")
    after = os.times()
    if done.returncode:
        raise SystemExit(f"{done.stderr[-3000:]}\nscons {' '.join(arguments)} failed")
    return after.children_user + after.children_system - before.children_user - before.children_system, done.stdout


def _edit(path: Path, marker: str, statement: bytes) -> None:
    text = path.read_bytes()
    body = text.index(b"{", text.index(marker.encode())) + 1
    path.write_bytes(text[:body] + b"\n    " + statement + text[body:])


def _one_run(arguments: argparse.Namespace, way: str, seconds: Seconds) -> bytes:
    """Gives what the workload's one program prints, if that is not checked by the workload itself."""
    options = [f"WAY={way}", f"CXX={arguments.cxx}", f"OPT={arguments.opt}", f"ONLY={arguments.only}"]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "project")
        lay(arguments.workload, folder, arguments.size)
        if way == "listed" or (way == "inst" and arguments.workload == "json"):
            seconds["write-list"].append(_scons(folder, *options, "inst")[0])
            _scons(folder, *options, "-c")
        seconds["clean"].append(_scons(folder, *options)[0])
        spent, output = _scons(folder, *options)
        if not all(line.endswith("is up to date.") for line in output.splitlines()):
            raise SystemExit(f"{output[-1500:]}\nWAY={way}: the second run did work")
        seconds["null"].append(spent)
        edits = [line.split(maxsplit=2) for line in (folder / "edits.txt").read_text().splitlines()]
        edits += [["edit-call", name, marker] for step, name, marker in edits if step == "edit-source"]
        for step, name, marker in edits:
            if (folder / name).exists():
                _edit(folder / name, marker, CALL if step == "edit-call" else VARIABLE)
                seconds[step].append(_scons(folder, *options)[0])
        _scons(folder, *options, "check")
        log = folder / "bin/app.log"
        return log.read_bytes() if log.exists() else b""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=sorted(path.name for path in WORKLOADS.iterdir()))
    parser.add_argument("--listed", action="store_true", help="build from the lists that `scons inst` writes")
    parser.add_argument("--cxx", default="g++")
    parser.add_argument("--opt", default="-O0 -g", help="write it as --opt=-O2")
    parser.add_argument("--only", default="", help="keep the casacore or ace tests whose path holds this text")
    parser.add_argument("--size", type=int, default=100, help="sources in the synthetic workload")
    parser.add_argument("--runs", type=int, default=1, help="the median of this many is shown")
    arguments = parser.parse_args()
    headers: Seconds = defaultdict(list)
    tool: Seconds = defaultdict(list)
    way = "listed" if arguments.listed else "inst"
    # The ways take turns, so that a change in the machine's speed touches both.
    for _ in range(arguments.runs):
        if _one_run(arguments, "headers", headers) != _one_run(arguments, way, tool):
            raise SystemExit("the program prints something else when it is built with the tool")
    for step, times in tool.items():
        peer, own = statistics.median(headers[step] or headers["clean"]), statistics.median(times)
        print(f"{step:12} headers {peer:7.2f} s   tool {own:7.2f} s   {own / peer:.2f}")


if __name__ == "__main__":
    main()
