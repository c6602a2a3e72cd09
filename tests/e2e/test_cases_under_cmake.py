"""The cases whose SConstruct only names programs and flags, built by CMake with Ninja through the launcher."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from project import Project

CASES = Path(__file__).parent.parent / "cases"


class CMakeLists:
    """Stands in for an SCons environment. Anything but these arguments and this method raises an error."""

    def __init__(self, tools, CXX, CXXFLAGS=(), CPPPATH=()):
        self.lines = ["cmake_minimum_required(VERSION 3.21)", "project(Case CXX)", "find_package(SconsInst REQUIRED)"]
        # GCC would prefer a file map to the case's own macro map.
        kind = "macro" if any(flag.startswith("-fmacro-prefix-map") for flag in CXXFLAGS) else "file"
        # CMake names files by absolute paths, so options that name one must too.
        flags = re.sub(
            r"(-include |prefix-map=)", r"\1${CMAKE_SOURCE_DIR}/", " ".join([f"-f{kind}-prefix-map==", *CXXFLAGS])
        )
        self.lines.append(f"add_compile_options({flags})")
        self.lines += [f'include_directories("{folder}")' for folder in CPPPATH]

    def Program(self, name, sources):
        self.lines += [f"add_executable({name} {' '.join(sources)})", f"scons_inst({name})"]


def cmake_lists(case):
    """None if the case is not that plain."""

    def glob(pattern):
        return sorted(str(path.relative_to(case)) for path in case.glob(pattern))

    names = {"Environment": CMakeLists, "ARGUMENTS": {}, "Glob": glob, "__builtins__": {}}
    try:
        exec((case / "SConstruct").read_text(), names)
    except (TypeError, AttributeError, NameError, ImportError):
        return None
    return "\n".join(names["env"].lines) + "\n"


def plain_cases():
    cases = sorted(path.parent for path in CASES.glob("*/*/expected.out"))
    return [case for case in cases if not (case / "check.sh").exists() and cmake_lists(case)]


@pytest.fixture(scope="session")
def configured(tmp_path_factory):
    """A project for which CMake has examined the compiler, which takes longer than building most cases."""
    empty = Project(tmp_path_factory.mktemp("configured"))
    empty.write({"source/CMakeLists.txt": "cmake_minimum_required(VERSION 3.21)\nproject(Case CXX)\n"})
    empty.run("cmake", "-GNinja", "-Ssource", "-Bbuild")
    return empty


@pytest.mark.parametrize("case", plain_cases(), ids=lambda case: f"{case.parent.name}/{case.name}")
def test_case(project, configured, case):
    shutil.copytree(configured / "build", project / "build")
    project.edit("build/CMakeCache.txt", str(configured.folder), str(project.folder))
    shutil.copytree(case, project / "source")
    project.write({"source/CMakeLists.txt": cmake_lists(case)}).run("cmake", "-GNinja", "-Ssource", "-Bbuild")
    build = subprocess.run(["ninja"], cwd=project / "build", capture_output=True, text=True, errors="replace")
    assert "Traceback" not in build.stdout
    if build.returncode and (case / "may-stop").exists() and "inst: " in build.stdout:
        return
    assert build.returncode == 0, build.stdout
    assert project.run(project / "build/app", cwd=project / "build") == (case / "expected.out").read_text()
    assert "Linking" not in project.run("ninja", "-Cbuild")
