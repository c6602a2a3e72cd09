"""Lay out a workload as an SCons project. Real code comes from Debian's packages, which are installed if need be."""

import random
import re
import shutil
import subprocess
from collections.abc import Collection
from pathlib import Path

WORKLOADS = Path(__file__).resolve().parent / "workloads"
CACHE = Path.home() / ".cache" / "scons-inst-workloads"


def install(*packages: str) -> None:
    if subprocess.run(["dpkg", "-s", *packages], capture_output=True).returncode:
        subprocess.run(["apt-get", "-qq", "update"], check=True)
        subprocess.run(["apt-get", "-qq", "-y", "--no-install-recommends", "install", *packages], check=True)


def debian_source(source_package: str, *dev_packages: str) -> Path:
    """Install the development packages and return the unpacked source package."""
    install("dpkg-dev", *dev_packages)
    if not list(CACHE.glob(f"{source_package}-*/")):
        for folder in ("parts", "lists/partial"):
            (CACHE / folder).mkdir(parents=True, exist_ok=True)
        binary = Path("/etc/apt/sources.list.d/debian.sources").read_text()
        (CACHE / "parts/src.sources").write_text(re.sub(r"(?m)^Types: .*", "Types: deb-src", binary))
        settings = [
            "Dir::Etc::SourceList=/dev/null",
            f"Dir::Etc::SourceParts={CACHE}/parts",
            f"Dir::State::Lists={CACHE}/lists",
            "Dir::Cache::pkgcache=",
            "Dir::Cache::srcpkgcache=",
        ]
        apt = ["apt-get", "-qq", *(f"-o{setting}" for setting in settings)]
        subprocess.run([*apt, "update"], check=True, capture_output=True)
        subprocess.run([*apt, "source", source_package], check=True, capture_output=True, cwd=CACHE)
    return next(CACHE.glob(f"{source_package}-*/"))


def listed(folder: Path) -> list[str]:
    return (folder / "sources.txt").read_text().split()


def write_driver(folder: Path, functions: Collection[str]) -> None:
    declarations = "".join(f"void {name}();\n" for name in functions)
    calls = "".join(f"    {name}();\n" for name in functions)
    (folder / "tests/main.cpp").write_text(f"{declarations}\nint main() {{\n{calls}}}\n")


def lay_casacore(folder: Path, _size: int) -> None:
    source = debian_source("casacore", "casacore-dev")
    shutil.copytree("/usr/include/casacore", folder / "include/casacore")
    for name in listed(folder):
        shutil.copy(source / name, folder / "tests")


def lay_ace(folder: Path, _size: int) -> None:
    source = debian_source("ace", "libace-dev")
    harness = ["tests/Main.cpp", "tests/Test_Output.cpp"]
    support = [*source.glob("tests/*.h"), *source.glob("tests/*_T.cpp")]
    for path in [*support, *(source / name for name in listed(folder) + harness)]:
        shutil.copy(path, folder / "tests")
    (folder / "bin/log").mkdir(parents=True)


def lay_json(folder: Path, _size: int) -> None:
    source = debian_source("nlohmann-json3", "nlohmann-json3-dev")
    examples = {f"example_{number}": source / name for number, name in enumerate(listed(folder))}
    for function, path in examples.items():
        (folder / f"tests/{function}.cpp").write_text(path.read_text().replace("int main()", f"void {function}()"))
    write_driver(folder, examples)


def lay_z3(folder: Path, _size: int) -> None:
    """Z3's own `template class` lines are kept for the peer alone."""
    source = debian_source("z3")
    headers = [path for part in ("util", "math/simplex") for path in (source / "src" / part).glob("*.h")]
    for path in [*headers, *(source / name for name in listed(folder))]:
        copy = folder / path.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        text = path.read_bytes()
        if path.suffix == ".cpp":
            text = re.sub(rb"(?m)^ *template class .*;", rb"#ifdef HAND_LISTS\n\g<0>\n#endif", text)
        copy.write_bytes(text)
    parts = ("MAJOR_VERSION", "MINOR_VERSION", "BUILD_NUMBER", "REVISION_NUMBER")
    macros = "".join(f"#define Z3_{part} 0\n" for part in parts)
    (folder / "src/util/z3_version.h").write_text(macros + '#define Z3_FULL_VERSION "0"\n')


def lay_synthetic(folder: Path, size: int) -> None:
    """`size` sources, each using five of size/2 class templates; a template may need the next, up to four deep."""
    chance = random.Random(size)
    include = folder / "include"
    include.mkdir()
    boxes, members, types = max(size // 2, 5), range(8), range(4)
    for t in types:
        (include / f"Value{t}.h").write_text(
            f"#pragma once\nstruct Value{t} {{ static constexpr int weight = {t + 2}; }};\n"
        )
    for b in range(boxes):
        declared = "".join(f"    long step{m}(long x);\n" for m in members)
        (include / f"Box{b}.h").write_text(
            f"#pragma once\ntemplate <class T> struct Box{b} {{\n{declared}    long state = {b};\n}};\n"
            f'#ifdef WITH_DEFINITIONS\n#include "Box{b}.tpp"\n#endif\n'
        )
        chained = b % 4 != 3 and b + 1 < boxes
        text = f'#pragma once\n#include "Box{b}.h"\n' + (f'#include "Box{b + 1}.h"\n' if chained else "")
        for m in members:
            rest = f" + Box{b + 1}<T>().step{m}(x)" if chained and m < 2 else ""
            text += (
                f"template <class T> long Box{b}<T>::step{m}(long x) {{\n"
                f"    return (state = (state * T::weight + x + {m}) % 9973){rest};\n}}\n"
            )
        (include / f"Box{b}.tpp").write_text(text)
    for s in range(size):
        uses = [(b, chance.choice(types)) for b in chance.sample(range(boxes), 5)]
        text = "".join(f'#include "Box{b}.h"\n#include "Value{t}.h"\n' for b, t in uses)
        text += f"#include <cstdio>\n\nvoid use{s}() {{\n    long x = {s};\n"
        for b, t in uses:
            text += "".join(f"    x = Box{b}<Value{t}>().step{m}(x);\n" for m in chance.sample(members, 4))
        (folder / f"tests/use{s}.cpp").write_text(text + '    std::printf("%ld\\n", x);\n}\n')
    write_driver(folder, [f"use{s}" for s in range(size)])


def lay(workload: str, folder: Path, size: int) -> None:
    shutil.copytree(WORKLOADS / workload, folder)
    (folder / "tests").mkdir(exist_ok=True)
    if (folder / "packages.txt").exists():
        install(*(folder / "packages.txt").read_text().split())
        return
    others = {"ace": lay_ace, "json": lay_json, "z3": lay_z3, "synthetic": lay_synthetic}
    others.get(workload, lay_casacore)(folder, size)
