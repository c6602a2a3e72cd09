"""Lay the workloads, build each in every way, and print the CPU times as a Markdown table.

Needs Debian, and root the first time, to install the workloads' packages. Uses the `scons` on PATH.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lay import lay

_FUNCTIONALS = "include/casacore/scimath/Functionals"


class Edit(NamedTuple):
    """By default it adds a comment line at the top."""

    file: str
    old: bytes = b""
    new: bytes = b"// edited\n"

    def make(self, folder: Path) -> None:
        text = (folder / self.file).read_bytes()
        if self.old not in text:
            raise SystemExit(f"{self.file} lacks {self.old!r}")
        (folder / self.file).write_bytes(text.replace(self.old, self.new, 1))


_COMMON = f"{_FUNCTIONALS}/Function.tcc"
_CASACORE_EDITS = {
    "edit a source": Edit("tests/tPolynomial.cc"),
    "edit a common definition": Edit(_COMMON),
    "edit a rare definition": Edit(f"{_FUNCTIONALS}/Chebyshev.tcc"),
    "change a common body": Edit(_COMMON, b"ndim()<2", b"ndim()<=1"),
    "add a variable to it": Edit(_COMMON, b"uInt j=ndim();", b"uInt dimensions=ndim(), j=dimensions;"),
}
_SYNTHETIC_EDITS = {"edit a source": Edit("tests/use7.cpp"), "edit a definition": Edit("include/Box3.tpp")}


class Case(NamedTuple):
    workload: str
    edits: dict[str, Edit]
    options: tuple[str, ...] = ()
    size: int = 0


CASES = {
    "casacore-O0": Case("casacore", _CASACORE_EDITS, ("ONLY=Functionals",)),
    "casacore-O2": Case("casacore", dict([*_CASACORE_EDITS.items()][:3]), ("ONLY=Functionals", "OPT=-O2")),
    "ace": Case("ace", {"edit a source": Edit("tests/Vector_Test.cpp")}),
    "synthetic-100": Case("synthetic", _SYNTHETIC_EDITS, size=100),
    "synthetic-1000": Case("synthetic", _SYNTHETIC_EDITS, size=1000),
    "json": Case("json", {"edit a source": Edit("tests/example_7.cpp")}),
}


class Unbuildable(Exception):
    pass


def _cpu_seconds(folder: Path, *arguments: str) -> float:
    before = os.times()
    done = subprocess.run(["scons", "-Q", "-j2", *arguments], cwd=folder, capture_output=True, check=False)
    after = os.times()
    if done.returncode:
        raise Unbuildable(done.stderr.decode(errors="replace")[-1500:])
    return after.children_user + after.children_system - before.children_user - before.children_system


def _one_run(case: Case, way: str, compiler: str) -> tuple[dict[str, float], bytes]:
    """The seconds of each step, and what the workload's one program prints, if it has only one."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, options = Path(scratch, "project"), [*case.options, f"CXX={compiler}"]
        lay(case.workload, folder, case.size)
        if way == "lists" or (way == "tool" and case.workload == "json"):
            _cpu_seconds(folder, *options, "WAY=tool", "inst")
            _cpu_seconds(folder, *options, "WAY=tool", "-c")
        options.append(f"WAY={way}")
        seconds = {"clean": _cpu_seconds(folder, *options), "null": _cpu_seconds(folder, *options)}
        for step, edit in case.edits.items():
            edit.make(folder)
            seconds[step] = _cpu_seconds(folder, *options)
        _cpu_seconds(folder, *options, "check")
        log = folder / "bin/app.log"
        return seconds, log.read_bytes() if log.exists() else b""


def _medians(case: Case, ways: Sequence[str], compiler: str, runs: int) -> dict[str, dict[str, float]]:
    """Ways take turns, so that a change in the machine's speed touches all. One that cannot build is left out."""
    seconds: dict[str, dict[str, list[float]]] = {way: defaultdict(list) for way in ways}
    outputs = set()
    for way in [*ways] * runs:
        try:
            steps, output = _one_run(case, way, compiler) if way in seconds else ({}, None)
        except Unbuildable as error:
            if way == "tool":
                raise SystemExit(f"{error}\nthe tool's build failed") from None
            del seconds[way]
            continue
        outputs.add(output)
        for step, spent in steps.items():
            seconds[way][step].append(spent)
    if len(outputs - {None}) > 1:
        raise SystemExit("the ways print different results")
    return {way: {step: statistics.median(all_) for step, all_ in steps.items()} for way, steps in seconds.items()}


def _cell(times: dict[str, dict[str, float]], way: str, step: str) -> str:
    if way not in times or "headers" not in times:
        return "fails"
    return f"{times[way][step]:.1f} s ({times[way][step] / times['headers'][step]:.2f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"default: all of {', '.join(CASES)}")
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is shown (default: 3)")
    parser.add_argument("--cxx", default="g++")
    parser.add_argument("--gcc9", metavar="G++", help="a GCC 9, whose -frepo is compared with its own ordinary build")
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - CASES.keys():
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    print("| Workload | Step | Headers | Tool | Lists | `-frepo` |\n| --- | --- | --- | --- | --- | --- |", flush=True)
    for name in arguments.cases or CASES:
        case = CASES[name]
        ways = ["headers", "tool", *["lists"] * (case.workload != "json")]
        times = _medians(case, ways, arguments.cxx, arguments.runs)
        old = _medians(case, ["headers", "frepo"], arguments.gcc9, arguments.runs) if arguments.gcc9 else None
        for step, spent in times["headers"].items():
            cells = [_cell(times, way, step) if way in ways else "" for way in ("tool", "lists")]
            cells.append("" if old is None else _cell(old, "frepo", step))
            print(f"| {name} | {step} | {spent:.1f} s | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
