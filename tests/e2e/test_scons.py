"""The tool as a citizen of SCons."""

import os
import signal
import subprocess
import time

import pytest
from project import UP_TO_DATE, Project
from samples import BOX, box_project, main, sconstruct


def files_in(project):
    return {
        path.relative_to(project.folder) for path in project.folder.rglob("*") if not path.name.startswith(".sconsign")
    }


def test_output_is_one_line_a_round(project):
    project.write(box_project()).build()
    assert [line for line in project.log.splitlines() if not line.startswith("g++")] == ["inst app: 1 instance"]


def test_the_line_can_be_changed(project):
    project.write(box_project(INSTCOMSTR="[$INST_STEP] for $TARGET")).build()
    assert "[1 instance] for app\n" in project.log


def test_nothing_missing_builds_as_without_the_tool(project):
    project.write({**box_project(), "main.cpp": main("Box<int>{21}.twice()", "Box.tpp")})
    assert project.build() == "42\n"
    assert project.log == "g++ -o main.o -c main.cpp\ng++ -o app main.o\n"


def test_dry_run_question_and_clean(project):
    before = files_in(project.write(box_project()))
    assert "g++ -o app" in project.scons("-n")
    project.scons("-q", status=1)
    assert files_in(project) == before
    project.build()
    project.scons("-q")
    project.edit("Box.tpp", "* 2", "* 3")
    project.scons("-q", status=1)
    assert "g++ -o app" in project.scons("-n")
    assert project.run("./app") == "42\n"
    project.scons("-c")
    assert files_in(project) == before


def test_keep_going_builds_the_other_program(project):
    project.write(box_project(body="env.Program('a', ['bad.cpp'])\nenv.Program('app', ['main.cpp'])"))
    project.write({"bad.cpp": main("absent<int>()", before="template <class T> int absent();")})
    assert "absent<int>()" in project.scons("-k", status=2)
    assert project.run("./app") == "42\n"


def test_jobs_stay_within_the_limit(project):
    counting = 'touch running/$$; ls running | wc -l >> counts; g++ "$@"; status=$?; rm running/$$; exit $status'
    body = "for n in range(5):\n    env.Program(f'p{n}', env.Object(f'p{n}.o', 'main.cpp', CPPDEFINES={'N': n}))"
    project.write(
        {
            **box_project("Box<int>{N}.twice()", body, CXX="./cxx"),
            "cxx": f"#!/bin/sh\n{counting}\n",
            "running/.keep": "",
        }
    )
    (project / "cxx").chmod(0o755)
    project.scons("-j2")
    assert max(map(int, (project / "counts").read_text().split())) <= 2
    assert project.run("./p4") == "8\n"


@pytest.mark.parametrize("duplicate", [False, True])
@pytest.mark.parametrize("options", [[], ["--implicit-cache"]])
def test_variant_folder_follows_edits(project, duplicate, options):
    sources = {f"src/{name}": text for name, text in {**BOX, "main.cpp": main("Box<int>{21}.twice()")}.items()}
    body = f"SConscript('src/SConscript', variant_dir='build', duplicate={duplicate}, exports='env')"
    script = "Import('env')\nenv.Install('#', env.Program('app', ['main.cpp']))"
    project.write({**sources, "src/SConscript": script, "SConstruct": sconstruct(body)})
    assert project.build(*options) == "42\n"
    project.edit("src/Box.tpp", "* 2", "* 3")
    assert project.build(*options) == "63\n"
    assert {path.name for path in (project / "src").iterdir()} == {*BOX, "main.cpp", "SConscript"}


def test_cache_serves_a_second_tree_and_is_never_stale(project, tmp_path):
    files = box_project(body=f"CacheDir({str(tmp_path / 'cache')!r})\nenv.Program('app', ['main.cpp'])")
    project.write(files).build()
    second = Project(tmp_path / "second").write(files)
    assert second.build() == "42\n"
    assert "inst app" not in second.log and "g++" not in second.log
    third = Project(tmp_path / "third").write(files)
    third.edit("Box.tpp", "* 2", "* 3")
    assert third.build() == "63\n"


def test_repository_supplies_sources_and_yields_to_local_files(project, tmp_path):
    base = Project(tmp_path / "base").write(box_project(body="Local(env.Program('app', ['main.cpp']))", CPPPATH=["."]))
    base.build()
    project.scons("-Y", base.folder)
    assert project.run("./app") == "42\n"
    project.write({"Box.tpp": (base / "Box.tpp").read_text().replace("* 2", "* 3")})
    project.scons("-Y", base.folder)
    assert (project.run("./app"), base.run("./app")) == ("63\n", "42\n")


def test_configure_checks_are_left_alone(project):
    body = """
conf = Configure(env, custom_tests={'Links': lambda context, text: context.TryLink(text, '.cpp')})
print('links', conf.Links('#include "../Box.h"\\nint main() { return Box<int>().twice(); }'))
conf.Finish().Program('app', ['main.cpp'])
"""
    assert "links 0" in project.write(box_project(body=body)).scons()
    assert project.run("./app") == "42\n"


def test_a_target_can_opt_out(project):
    output = project.write(box_project(body="env.Program('app', ['main.cpp'], INST=False)")).scons(status=2)
    assert "undefined reference to `Box<int>::twice() const'" in output


def test_tool_may_come_before_default(project):
    text = (
        "env = Environment(tools=['inst', 'default'])\nenv.SharedLibrary('s', ['main.cpp'], LINKFLAGS=['-Wl,-z,defs'])"
    )
    project.write({**box_project(), "SConstruct": text}).scons()
    assert "W Box<int>::twice() const" in project.run("nm", "-DC", "libs.so")


def test_link_command_with_a_second_step(project):
    project.write(box_project(body="env['LINKCOM'] += ' && cp $TARGET copy'\nenv.Program('app', ['main.cpp'])"))
    assert project.build(program="copy") == "42\n"


def test_definitions_written_by_a_program_that_needs_instances(project):
    writer = r'std::printf("template <class T> int late() { return %d; }\n", Box<int>{4}.twice())'
    body = "env.Command('late.tpp', env.Program('writer.cpp'), './$SOURCE > $TARGET')\nenv.Program('app', ['main.cpp'])"
    project.write(box_project(body=body))
    project.write({"writer.cpp": f'#include "Box.h"\n#include <cstdio>\nint main() {{ {writer}; }}'})
    project.write({"late.h": "template <class T> int late();", "main.cpp": main("late<int>()", "late.h")})
    assert project.build("-j2") == "8\n"


@pytest.mark.parametrize(
    "sign", ["main.o", "app.inst/trial.json", "app.inst/templateInst_*.cpp", "app.inst/manifest.json"]
)
def test_a_killed_build_is_right_on_the_next_run(project, sign):
    project.write(box_project())
    run = subprocess.Popen(["scons", "-Q"], cwd=project.folder, stdout=subprocess.DEVNULL, start_new_session=True)
    while run.poll() is None and not list(project.folder.glob(sign)):
        time.sleep(0.002)
    if run.poll() is None:
        os.killpg(run.pid, signal.SIGKILL)
    run.wait()
    project.edit("Box.tpp", "* 2", "* 3")
    assert project.build() == "63\n"


def test_a_damaged_cache_is_rebuilt(project):
    project.write(box_project()).build()
    for pattern in ("*.o", "*.json", "*"):
        for path in (project / "app.inst").glob(pattern):
            path.write_bytes(path.read_bytes()[:20])
        (project / "app").unlink()
        assert project.build() == "42\n"
    assert project.scons() == UP_TO_DATE
