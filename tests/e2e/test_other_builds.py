"""What other people's builds have: their own link builders, compiler launchers, coverage, databases and large trees."""

import json
import os
import pty
import socket
import subprocess
import time

import pytest
from project import UP_TO_DATE
from samples import box_project, main, sconstruct

TWO_OWNERS = {
    **box_project("Box<int>{21}.twice() + other()", body="env.Program('app', ['main.cpp', 'other.cpp'])"),
    "other.h": "int other();",
    "other.cpp": '#include "Box.h"\nint other() { return Box<long>{1}.twice(); }',
    "main.cpp": main("Box<int>{21}.twice() + other()", "Box.h", "other.h"),
}


def test_a_link_builder_opts_in_with_one_line(project):
    body = """
image = Builder(action='$CXX -o $TARGET $SOURCES', src_builder='Object', src_suffix='.o')
env['BUILDERS']['Image'] = env.InstLinker(image)
env.Image('app', ['main.cpp'])
"""
    assert project.write(box_project(body=body)).build() == "42\n"


def test_the_ninja_tool_is_refused_by_name(project):
    body = "SetOption('experimental', 'ninja')\nenv.Tool('ninja')\nenv.Program('app', ['main.cpp'])"
    assert "SCons's ninja tool" in project.write(box_project(body=body)).scons(status=2)


MODULES = "env.Append(CXXFLAGS=['-std=c++20', '-fmodules-ts'])\nenv.Program('app', ['lib.cpp', 'main.cpp'])"


def test_a_module_unit_that_lacks_an_instance_is_refused_by_name(project):
    unit = 'module;\n#include "Box.h"\nexport module lib;\nexport int answer() { return Box<int>{21}.twice(); }'
    files = {"lib.cpp": unit, "main.cpp": "import lib;\nint main() { return answer() != 42; }"}
    assert "lib.cpp is a unit of the C++20 module lib" in project.write(box_project(body=MODULES) | files).scons(
        status=2
    )
    project.edit("lib.cpp", "Box.h", "Box.tpp")
    project.scons()
    assert project.run(project / "app") == ""


def test_a_template_of_a_module_is_refused_by_name(project):
    files = {"lib.cpp": "export module lib;\nexport template <class T> T half(T);"}
    files["main.cpp"] = "import lib;\nint main() { return half(0); }"
    assert "belongs to the C++20 module lib" in project.write(box_project(body=MODULES) | files).scons(status=2)


def test_generated_sources_are_in_the_compilation_database(project):
    body = "env.Tool('compilation_db')\nenv.CompilationDatabase()\nenv.Program('app', ['main.cpp'])"
    project.write(box_project(body=body))
    for _ in range(2):
        project.scons()
        own, generated = json.loads((project / "compile_commands.json").read_text())
        assert own["file"] == "main.cpp" and generated["file"].startswith("app.inst/templateInst_")
    project.run("sh", "-c", generated["command"], cwd=generated["directory"])
    assert "Box<int>::twice" in project.run("nm", "-C", "--defined-only", generated["output"])


@pytest.fixture
def distcc_port(tmp_path):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = ["--listen", "127.0.0.1", "--allow", "127.0.0.1", "--port", str(port), "--enable-tcp-insecure"]
    with open(tmp_path / "distccd.log", "w") as log:
        server = subprocess.Popen(
            ["distccd", "--daemon", "--no-detach", "--log-stderr", "--log-level=info", *options],
            stderr=log,
            start_new_session=True,
        )
    try:
        for _ in range(200):
            with socket.socket() as client:
                if not client.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(0.05)
        yield port
    finally:
        server.terminate()
        server.wait()


def test_generated_sources_go_through_distcc(project, tmp_path, distcc_port):
    hosts = f"DISTCC_HOSTS='127.0.0.1:{distcc_port}', DISTCC_FALLBACK='0', DISTCC_DIR={str(tmp_path)!r}"
    body = f"env['CXX'] = 'distcc g++'\nenv['ENV'].update({hosts})\nenv.Program('app', ['main.cpp'])"
    assert project.write(box_project(body=body)).build() == "42\n"
    done = [line for line in (tmp_path / "distccd.log").read_text().splitlines() if "COMPILE_OK" in line]
    assert any("templateInst_" in line for line in done), done


def test_gcov_finds_the_counts_beside_the_users_object(project):
    body = "env.Append(CXXFLAGS=['--coverage'], LINKFLAGS=['--coverage'])\nenv.Program('app', ['main.cpp'])"
    assert project.write(box_project(body=body)).build() == "42\n"
    report = project.run("gcov", "--stdout", "main.cpp")
    assert any(line.split(":")[0].strip() == "1" and "value * 2" in line for line in report.splitlines()), report


def test_a_profile_outlives_a_clean_and_serves_static_functions(project):
    body = """
flag = '-fprofile-' + ARGUMENTS['PROFILE']
env.Append(CXXFLAGS=['-O2', '-Werror', flag], LINKFLAGS=[flag])
env.Program('app', ['main.cpp'])
"""
    helper = "__attribute__((noinline)) static int half(int n) { return n > 1 ? n / 2 : n; }\n"
    project.write({**box_project(body=body), "main.cpp": helper + main("Box<int>{half(42)}.twice()", "Box.h")})
    assert project.build("PROFILE=generate") == "42\n"
    project.scons("-c", "PROFILE=generate")
    assert project.build("PROFILE=use") == "42\n"
    assert "warning" not in project.log


def test_a_pre_action_that_makes_an_input_runs_once(project):
    body = """
app = env.Program('app', ['main.cpp'], LINKFLAGS=['stamp.o'])
env.AddPreAction(app, 'echo run >> runs && $CC -c stamp.c')
"""
    project.write({**box_project(body=body), "stamp.c": "int stamp;"})
    assert project.build() == "42\n"
    assert (project / "runs").read_text() == "run\n"


def test_a_folder_comes_and_goes_with_the_instances(project):
    project.write(box_project()).build()
    project.edit("main.cpp", '"Box.h"', '"Box.tpp"')
    assert project.build() == "42\n"
    assert not (project / "app.inst").exists()
    project.edit("main.cpp", '"Box.tpp"', '"Box.h"')
    assert project.build() == "42\n"
    project.scons("-c")
    assert not list(project.folder.rglob("*.inst"))


def test_a_wundef_warning_costs_no_second_compile(project):
    project.write({"cxx": '#!/bin/sh\necho "$@" >> calls\nexec g++ "$@"'})
    (project / "cxx").chmod(0o755)
    body = "env.Program('app', ['main.cpp'], CXX='./cxx', CXXFLAGS=['-Wundef'])"
    project.write({"SConstruct": sconstruct(body), "main.cpp": "#if UNSET\n#endif\nint main() {}"})
    assert "is not defined" in project.scons()
    assert (project / "calls").read_text().count("main.cpp") == 1


def test_a_log_has_a_line_for_each_owner(project):
    assert project.write(TWO_OWNERS).build() == "44\n"
    lines = [line for line in project.log.splitlines() if line.startswith("inst app: [")]
    assert sorted(line.split()[-1] for line in lines) == ["main.cpp", "other.cpp"]


def test_on_a_terminal_the_line_moves(project):
    project.write(TWO_OWNERS)
    reader, writer = pty.openpty()
    subprocess.run(["scons", "-Q"], cwd=project.folder, stdout=writer, check=True)
    assert b"[1/2] main.cpp\r\x1b[K" in os.read(reader, 1 << 16)
    os.close(reader)
    os.close(writer)


def test_a_name_in_a_comment_does_not_make_a_file_a_candidate(project):
    files = box_project()
    files["far/members.inc"] = files.pop("Box.tpp").replace("Box.h", "../Box.h")
    files |= {f"other/{n}.h": f"// See Box<T>::twice.\nint other{n}();" for n in range(50)}
    assert project.write(files).build() == "42\n"
    project.edit("other/7.h", "other7", "another")
    assert "looking again" not in project.scons("--debug=explain")


def test_the_state_of_a_single_header_exists_once(project):
    header = """
        #pragma once
        int count();
        template <class T> int next();
        #ifdef COUNTER_IMPLEMENTATION
        static int calls;
        int count() { return calls; }
        template <class T> int next() { return ++calls; }
        #endif
    """
    project.write({"counter.h": header, "counter.cpp": '#define COUNTER_IMPLEMENTATION\n#include "counter.h"'})
    project.write({"main.cpp": main("(next<int>(), next<long>(), count())", "counter.h")})
    project.write({"SConstruct": sconstruct("env.Program('app', ['main.cpp', 'counter.cpp'])")})
    assert project.build() == "2\n"
    assert project.scons() == UP_TO_DATE


def test_installed_definitions_may_lie_in_a_sibling_folder(project, tmp_path):
    files = box_project(body=f"env.Program('app', ['main.cpp'], CXXFLAGS=['-idirafter', '{tmp_path}/usr/include'])")
    library = tmp_path / "usr/include/lib"
    for name, folder in (("Box.h", "detail"), ("Box.tpp", "impl")):
        (library / folder).mkdir(parents=True)
        (library / folder / name).write_text(files.pop(name).replace('"Box.h"', "<lib/detail/Box.h>"))
    files["main.cpp"] = files["main.cpp"].replace('"Box.h"', "<lib/detail/Box.h>")
    assert project.write(files).build() == "42\n"
