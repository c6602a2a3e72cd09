"""Builds each small project under tests/cases/*/, whose SConstruct says in its first line what it shows.

These files in a case's folder say how it is judged:

    expected.out   What `app` prints. A second run does nothing, and `scons -c` goes back to the case's own files.
    expected.err   The build must fail, and its message must hold each of these lines.
    check.sh       The case passes if this script does. It runs with g++ only.
    may-stop       The build may also stop with a message of the tool's.
    only-gcc       Clang is not tried.
    packages.txt   Debian packages that the case needs, which tests/run must install.
"""

import shutil
import subprocess
from pathlib import Path

import pytest
from project import UP_TO_DATE

CASES = Path(__file__).parent.parent / "cases"
FEW_TOOLS = Path(__file__).parent.parent / "few_tools"


def cases_and_compilers():
    found = []
    for case in sorted(CASES.glob("*/*")):
        if not case.is_dir():
            continue
        name = f"{case.parent.name}/{case.name}"
        found.append(pytest.param(case, "g++", id=f"{name}-g++", marks=pytest.mark.quick))
        if not (case / "only-gcc").exists() and not (case / "check.sh").exists():
            found.append(pytest.param(case, "clang++-16", id=f"{name}-clang"))
    return found


def attempt(project, *command):
    """Run a command that may fail, and keep its output apart from its errors."""
    return subprocess.run(command, cwd=project.folder, capture_output=True, text=True, errors="replace", timeout=300)


def files_of(project):
    files = {}
    for path in project.folder.rglob("*"):
        if path.is_file() and not path.name.startswith(".sconsign"):
            files[str(path.relative_to(project.folder))] = path.read_bytes()
    return files


@pytest.mark.parametrize(("case", "cxx"), cases_and_compilers())
def test_case(project, case, cxx):
    shutil.copytree(case, project.folder, dirs_exist_ok=True)
    if (case / "packages.txt").exists():
        project.run("dpkg", "-s", *(case / "packages.txt").read_text().split())
    if (case / "check.sh").exists():
        project.run("bash", "check.sh")
        return

    scons = ["scons", "-Q", f"CXX={cxx}"]
    if cxx != "g++":
        # This saves a sixth of the time. The run with g++ has all of SCons's default tools.
        scons.append(f"--site-dir={FEW_TOOLS}")
    before = files_of(project)
    build = attempt(project, *scons)
    log = build.stdout + build.stderr
    assert "Traceback (most recent call last)" not in log, log
    assert 'File "' not in build.stderr, log

    if (case / "expected.err").exists():
        assert build.returncode != 0, log
        for line in (case / "expected.err").read_text().splitlines():
            assert line in log, log
        return
    if build.returncode != 0 and (case / "may-stop").exists():
        assert "inst: " in log, log
        return
    assert build.returncode == 0, log

    app = attempt(project, project / "app")
    assert (app.returncode, app.stdout) == (0, (case / "expected.out").read_text())

    again = attempt(project, *scons)
    assert (again.returncode, again.stdout) == (0, UP_TO_DATE), again.stderr

    project.run(*scons, "-c")
    after = files_of(project)
    for name, content in before.items():
        assert after.get(name) == content, f"{name} was changed or removed"
    for name in after.keys() - before.keys():
        assert "inst" not in name.lower(), f"scons -c left {name}"


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize(
    "name",
    [
        "chrono-specialization",
        "explicit-class-instantiation",
        "fragment-in-body",
        "member-called-by-std",
        "pasted-name",
        "plain-function-in-included-file",
        "unity-build",
        "unity-overload-O2",
        "valarray-adl",
    ],
)
def test_hazard_in_a_header_that_the_definitions_include(project, name, level):
    """There it counts only for a source that is seen to use it."""
    case = CASES / "meaning" / name
    shutil.copytree(case, project.folder, dirs_exist_ok=True)
    member = "template <class T> T Box<T>::get() const { return v; }"
    project.edit("Box.tpp", member, "")
    (project / "Box.tpp").rename(project / "extras.h")
    project.write({"Box.tpp": f'#include "extras.h"\n{member}'})
    project.edit("SConstruct", "'-std=c++17'", f"'-std=c++17', '{level}'")
    assert project.build() == (case / "expected.out").read_text()
