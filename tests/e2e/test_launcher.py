"""`scons-inst run` under CMake and Make."""

import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from samples import BOX, main

EXAMPLES = Path(__file__).parents[2] / "examples"
HEAD = "cmake_minimum_required(VERSION 3.21)\nproject(P CXX)\nfind_package(SconsInst REQUIRED)\n"
PROGRAM = {**BOX, "main.cpp": main("Box<int>{21}.twice()")}
MAKEFILE = """
-include $(wildcard *.inst/deps.mk)
CXX = scons-inst run g++
CXXFLAGS = -MMD -Ifirst -Isecond
all: app
app: main.o
\t+$(CXX) -o $@ $^
-include $(wildcard *.d)
"""
GENERATORS = {"ninja": "Ninja", "makefiles": "Unix Makefiles"}
WAYS = [*GENERATORS, "make"]


class Build:
    """One program, app, in the folder `my src`."""

    def __init__(self, project, way, files, cmake=None, makefile=MAKEFILE):
        self.project, self.way, self.source = project, way, type(project)(project / "my src")
        cmake = cmake or "include_directories(first second)\nadd_executable(app main.cpp)\nscons_inst(app)"
        self.source.write({**files, "CMakeLists.txt": HEAD + cmake, "Makefile": makefile})
        self.folder = self.source.folder if way == "make" else project / "build"
        self.command = ["ninja"] if way == "ninja" else ["make", "-j2"]
        if way != "make":
            folder = project.run("scons-inst", "cmake-dir").strip()
            project.run("cmake", "-G", GENERATORS[way], "-S", "my src", "-B", "build", f"-DSconsInst_DIR={folder}")

    def make(self, *targets, status=0):
        return self.project.run(*self.command, *targets, cwd=self.folder, status=status and 1 + (self.way != "ninja"))

    def output(self):
        """Build, check that a second build links nothing, and run the program."""
        self.log = self.make()
        linked = (self.folder / "app").stat().st_mtime_ns
        self.make()
        assert (self.folder / "app").stat().st_mtime_ns == linked
        return self.project.run(self.folder / "app")


@pytest.mark.quick
@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("argument", ["21", "[] { return 21; }"], ids=["int", "lambda"])
def test_edited_renamed_and_hiding_definitions_reach_the_program(project, way, argument):
    call = "t()" if argument != "21" else "t"
    files = {
        "f.h": "template <class T> int f(T);",
        "main.cpp": main(f"f({argument})", "f.h"),
        "second/k.h": "#define K 2",
    }
    files["impl/bodies.tpp"] = f'#include "k.h"\ntemplate <class T> int f(T t) {{ return K * {call}; }}'
    build = Build(project, way, files)
    source = build.source
    assert build.output() == "42\n"
    source.edit("impl/bodies.tpp", "return", "return 1 +")
    assert build.output() == "43\n"
    (source / "impl/bodies.tpp").rename(source / "impl/other.tpp")
    source.edit("impl/other.tpp", "1 +", "2 +")
    assert build.output() == "44\n"
    source.write({"first/k.h": "#define K 3"})
    assert build.output() == "65\n"
    source.write({"f.tpp": "template <class T> int f(T) { return 7; }"})
    assert build.output() == "7\n"
    source.edit("main.cpp", "std::printf", "int unused = 0; std::printf")
    assert build.output() == "7\n"
    assert "inst app" not in build.log


LIBRARIES = {
    "inc/Box.h": BOX["Box.h"],
    "inc/Box.tpp": BOX["Box.tpp"].replace("value * 2", "value * FACTOR + sizeof __FILE__ * 0"),
    "parts/part.cpp": '#include "Box.h"\nint part() { return Box<int>{10}.twice(); }',
    "plug/plug.cpp": '#include "Box.h"\nint plug() { return Box<long>{100}.twice(); }',
    "main.cpp": main("part() + plug()", "cstdio", before="int part(), plug();"),
}


@pytest.mark.parametrize("way", GENERATORS)
def test_libraries_of_a_cmake_project_keep_their_own_flags(project, way):
    files = {
        "parts/CMakeLists.txt": "add_library(parts STATIC part.cpp)\ntarget_compile_definitions(parts PRIVATE FACTOR=2)",
        "plug/CMakeLists.txt": "add_library(plug SHARED plug.cpp)\ntarget_compile_definitions(plug PRIVATE FACTOR=3)",
    }
    cmake = """
set(CMAKE_CXX_COMPILER_LAUNCHER ccache)
set(CMAKE_NINJA_FORCE_RESPONSE_FILE ON)
include_directories(inc)
add_executable(app main.cpp)
scons_inst(app)
add_subdirectory(parts)
add_subdirectory(plug)
target_link_libraries(app parts plug)"""
    build = Build(project, way, LIBRARIES | files, cmake)
    assert build.output() == "320\n"
    build.source.edit("inc/Box.tpp", "value * FACTOR", "1 + value * FACTOR")
    assert build.output() == "322\n"


def test_recursive_make_with_deleted_objects_and_a_response_file(project):
    files = {
        "parts/Makefile": "CXXFLAGS = -I../inc -DFACTOR=2\nlibparts.a: part.o\n\t$(AR) rcs $@ $^\n\trm part.o\n",
        "plug/Makefile": "libplug.so: plug.cpp\n\t$(CXX) @flags -shared -o $@ $<\n-include $(wildcard *.inst/deps.mk)\n",
        "plug/flags": "-I../inc '-DFACTOR=(1 + 2)' -fPIC",
    }
    makefile = """
export CXX = scons-inst run --path $(TOP) g++
TOP := ..
app: main.o parts/libparts.a plug/libplug.so
\t$(CXX) -o $@ main.o -Lparts -lparts -L plug -lplug '-Wl,-rpath,$$ORIGIN/plug'
parts/libparts.a plug/libplug.so:
\t$(MAKE) -C $(@D)
"""
    assert Build(project, "make", LIBRARIES | files, makefile=makefile).output() == "320\n"


@pytest.mark.parametrize("way", GENERATORS)
def test_lists_beside_the_cmake_lists(project, way):
    build = Build(project, way, PROGRAM)
    assert "templateInst.cpp is stale" in build.make("inst-check", status=1)
    assert "none differs" in build.make("inst")
    build.source.edit("CMakeLists.txt", "main.cpp", "main.cpp templateInst.cpp")
    assert "templateInst.cpp is up to date" in build.make("inst-check")
    build.source.edit("main.cpp", "twice", "half")
    assert "1 missing, 1 no longer needed" in build.make("inst-check", status=1)
    build.make("inst")
    build.source.run("g++", "main.cpp", "templateInst.cpp", "-o", "plain")
    assert project.run(build.source / "plain") == "10\n"


def test_path_and_impl(project):
    project.write({f"far/{name}.tpp": BOX["Box.tpp"].replace("* 2", f"* {n}") for n, name in enumerate("ab", 3)})
    files = {"Box.h": BOX["Box.h"], "main.cpp": PROGRAM["main.cpp"]}
    build = Build(project, "ninja", files, "include_directories(.)\nadd_executable(app main.cpp)\nscons_inst(app)")
    assert "no definition found" in (log := build.make(status=1))
    assert "PATH" in log
    build.source.edit("CMakeLists.txt", "scons_inst(app", "scons_inst(app PATH ../far")
    assert "nothing favours one" in build.make(status=1)
    build.source.edit("CMakeLists.txt", "../far", "../far IMPL Box=../far/b.tpp")
    assert build.output() == "84\n"


@pytest.mark.parametrize("arguments", ["--version", "-E main.cpp", "-c absent.cpp", "-c bad.cpp", "bad.o", "-lm", ""])
def test_all_else_is_the_compilers_own(project, arguments):
    project.write({**PROGRAM, "bad.cpp": "int f();\nint main() { return f() + UNKNOWN; }"})
    project.run("g++", "-c", "-DUNKNOWN=0", "bad.cpp")
    runs = [
        subprocess.run([*launcher, "g++", *arguments.split()], cwd=project.folder, capture_output=True)
        for launcher in ([], ["scons-inst", "run"])
    ]
    assert len({(run.returncode, run.stdout, run.stderr) for run in runs}) == 1


def test_a_program_that_lacks_nothing_is_the_same_file(project):
    project.write({**PROGRAM, "main.cpp": main("Box<int>{21}.twice()", "Box.tpp"), "c.c": "int c(void) { return 1; }"})
    programs = []
    for launcher in ([], ["scons-inst", "run"]):
        project.run(*launcher, "g++", "-g", "-c", "main.cpp", "c.c")
        project.run(*launcher, "g++", "main.o", "-lm", "c.o", "-oapp")
        programs.append((project / "app").read_bytes())
    assert programs[0] == programs[1]


def test_an_object_that_was_changed_after_its_compile_is_refused(project):
    project.write(PROGRAM).run("scons-inst", "run", "g++", "-g", "-c", "main.cpp")
    project.run("objcopy", "--strip-debug", "main.o")
    assert "was changed after it was compiled" in project.run("scons-inst", "run", "g++", "main.o", status=1)


WATCHING = """#!/bin/sh
case "$*" in *templateInst_*.cpp)
    mkdir "running/$$"; ls running | wc -l >> counts; sleep ${PAUSE:-0.3}; rmdir "running/$$"
esac
exec g++ "$@"
"""


def watched(project):
    files = {
        f"{n}.cpp": f'#include "Box.h"\nint f{n}() {{ return Box<{t}>{{1}}.twice(); }}'
        for n, t in zip("abc", ["long", "short", "char"], strict=True)
    }
    makefile = MAKEFILE.replace("run g++", "run ./watching").replace("main.o", "main.o a.o b.o c.o")
    build = Build(project, "make", {**PROGRAM, **files, "watching": WATCHING, "counts": ""}, makefile=makefile)
    (build.source / "watching").chmod(0o755)
    (build.source / "running").mkdir()
    return build


@pytest.mark.parametrize("jobs", [1, 2])
def test_generated_compiles_keep_within_makes_limit(project, jobs):
    build = watched(project)
    build.command = ["make", f"-j{jobs}"]
    assert build.output() == "42\n"
    assert max(map(int, (build.source / "counts").read_text().split())) == min(jobs, len(os.sched_getaffinity(0)))
    assert "jobserver" not in build.log


def test_a_killed_build_is_right_on_the_next_run(project):
    build = watched(project)
    assert build.output() == "42\n"
    build.source.edit("Box.tpp", "* 2", "* 3")
    environment = {**os.environ, "PAUSE": "60"}
    with subprocess.Popen(build.command, cwd=build.folder, env=environment, start_new_session=True) as make:
        while not os.listdir(build.source / "running") and make.poll() is None:
            time.sleep(0.05)
        os.killpg(make.pid, signal.SIGKILL)
    assert build.output() == "63\n"


def test_the_examples(project):
    shutil.copytree(EXAMPLES, project / "examples", ignore=shutil.ignore_patterns("*.o", "*.inst*", "build"))
    project.run("make", "-C", "examples/make")
    project.run("cmake", "-S", "examples/cmake", "-B", "build")
    project.run("cmake", "--build", "build")
    assert project.run(project / "examples/make/mirror") == project.run(project / "build/mirror") != ""


SCALED = {
    "Box.h": BOX["Box.h"],
    "Box.tpp": "#ifndef SCALE\n#define SCALE 2\n#endif\ntemplate <class T> T Box<T>::twice() const { return value * SCALE; }",
    "lib.cpp": '#include "Box.h"\nint lib() { return Box<int>{21}.twice(); }',
    "main.cpp": main("lib()", "cstdio", before="int lib();"),
}


def test_archives_of_equal_objects_keep_their_own_flags_behind_any_launcher(project):
    cmake = """
set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env A=b)
add_library(core STATIC lib.cpp)
add_library(core_test STATIC lib.cpp)
target_compile_definitions(core_test PRIVATE SCALE=10)
foreach(name core core_test)
  add_executable(with_${name} main.cpp)
  target_link_libraries(with_${name} ${name})
  scons_inst(with_${name})
endforeach()"""
    Build(project, "ninja", SCALED, cmake).make()
    assert [project.run(project / f"build/with_{name}") for name in ("core", "core_test")] == ["42\n", "210\n"]


def test_variants_under_make_and_the_order_of_the_link(project):
    files = {
        "board.cpp": 'extern "C" int lib() { return 1; }',
        "weak.cpp": 'extern "C" __attribute__((weak)) int lib() { return 0; }',
    }
    project.write(
        SCALED
        | files
        | {"main.cpp": main("lib() + ::c::lib()", "cstdio", before='int lib(); namespace c { extern "C" int lib(); }')}
    )
    run = ["scons-inst", "run", "g++"]
    project.run(*run, "-c", "main.cpp", "board.cpp", "weak.cpp")
    for variant, scale in (("debug", 2), ("release", 10)):
        project.write({f".obj/{variant}/keep": "", f"lib/{variant}/keep": ""})
        project.run(*run, f"-DSCALE={scale}", "-c", "lib.cpp", "-o", f".obj/{variant}/lib.o")
    for variant, printed in (("debug", "43\n"), ("release", "211\n")):
        project.run("ar", "rcs", f"lib/{variant}/libx.a", f".obj/{variant}/lib.o", "board.o")
        project.run(*run, "main.o", f"lib/{variant}/libx.a", "weak.o", "-o", "app")
        assert project.run(project / "app") == printed


def test_an_object_without_a_note_is_refused(project):
    project.write(PROGRAM).run("g++", "-c", "main.cpp")
    assert "no note of how it was compiled" in project.run("scons-inst", "run", "g++", "main.o", status=1)


def test_a_list_keeps_a_macro_that_only_one_source_has(project):
    cmake = """
file(GLOB lists CONFIGURE_DEPENDS templateInst*.cpp)
add_executable(app lib.cpp main.cpp ${lists})
set_source_files_properties(lib.cpp PROPERTIES COMPILE_DEFINITIONS SCALE=10)
scons_inst(app)"""
    build = Build(project, "ninja", SCALED, cmake)
    build.make("inst")
    assert build.output() == "210\n"
    assert "inst app" not in build.log
    build.make("inst-check")


def test_a_librarys_generated_definitions(project):
    cmake = """
add_custom_command(OUTPUT Box.tpp COMMAND sleep 0.5 COMMAND cp ${CMAKE_SOURCE_DIR}/Box.in Box.tpp DEPENDS Box.in)
add_library(core STATIC lib.cpp ${CMAKE_BINARY_DIR}/Box.tpp)
add_executable(app main.cpp)
target_link_libraries(app core)
scons_inst(app)"""
    build = Build(project, "ninja", {name.replace(".tpp", ".in"): text for name, text in SCALED.items()}, cmake)
    assert build.output() == "42\n"
    build.source.edit("Box.in", "SCALE 2", "SCALE 3")
    assert build.output() == "63\n"


def test_a_list_with_clangs_precompiled_header(project, monkeypatch):
    monkeypatch.setenv("CXX", "clang++-16")
    cmake = "add_executable(app main.cpp)\ntarget_precompile_headers(app PRIVATE Box.h)\nscons_inst(app)"
    build = Build(project, "ninja", PROGRAM, cmake)
    assert build.output() == "42\n"
    assert "none differs" in build.make("inst")


def test_a_cmake_library_leaves_an_instance_to_its_program_until_that_drops_it(project):
    files = {
        "next.h": "template <class T> int next();",
        "next.tpp": "static int count;\ntemplate <class T> int next() { return ++count; }",
        "instances.cpp": '#include "next.h"\n#include "next.tpp"\ntemplate int next<int>();\n'
        "int mine() { return count; }",
        "nothing.cpp": "int mine() { return -1; }",
        "plug/plug.cpp": '#include "../next.h"\nint plug() { return next<int>(); }',
        "plug/CMakeLists.txt": "add_library(plug SHARED plug.cpp)\ntarget_compile_options(plug PRIVATE -O2)",
        "main.cpp": '#include <cstdio>\nint plug(), mine();\nint main() { plug(); std::printf("%d\\n", mine()); }',
    }
    cmake = """
add_executable(app main.cpp instances.cpp)
scons_inst(app)
add_subdirectory(plug)
target_link_libraries(app plug)"""
    build = Build(project, "ninja", files, cmake)
    assert build.output() == "1\n"
    assert "leaves next<int>() to instances.cpp" in build.log
    build.source.edit("CMakeLists.txt", "instances.cpp", "nothing.cpp")
    assert build.output() == "-1\n"
    assert "next<int>()" not in project.run("nm", "-DC", "--undefined-only", build.folder / "plug/libplug.so")
