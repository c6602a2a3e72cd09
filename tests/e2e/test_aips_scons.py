"""`env.Mkinst` in real builds."""

import os
import re
import shutil
from pathlib import Path

import pytest
from project import UP_TO_DATE

ENVIRONMENT = "env = Environment(tools=['default', 'inst'], CPPPATH=['.'], INST=False, INST_NAMESPACE='ns')\n"
PROGRAM = "env.Program('app', ['main.cc', env.Mkinst('templates')])\n"
SOURCES = {
    "Box.h": "namespace ns { template <class T> struct Box { int size(); }; }\n",
    "Box.tcc": '#include "Box.h"\ntemplate <class T> int ns::Box<T>::size() { return sizeof(T); }\n',
    "main.cc": """
        #include "Box.h"
        #include <cstdio>
        int main() { std::printf("%d %d\\n", ns::Box<char>().size(), ns::Box<short>().size()); }
        """,
    "templates": "1000 Box.tcc\n     template struct Box<char>\n1010 Box.tcc\n     template struct Box<short>\n",
}


@pytest.fixture
def boxes(project):
    return project.write({**SOURCES, "SConstruct": ENVIRONMENT + PROGRAM})


def compiled(log):
    return re.findall(r"-o \S*?(\w+)\.o -c", log)


def files_in(project):
    return {path for path in project.folder.rglob("*") if path.is_file() and not path.name.startswith(".sconsign")}


@pytest.mark.parametrize("decider", ["content", "content-timestamp", "timestamp-match", "make"])
def test_editing_one_entry_recompiles_one_source(boxes, decider):
    boxes.edit("SConstruct", "env.Program", f"env.Decider('{decider.replace('content', 'MD5')}')\nenv.Program")
    boxes.scons()
    # SCons compares whole seconds, so the edit must come later than that.
    for path in files_in(boxes):
        os.utime(path, (path.stat().st_mtime - 100,) * 2)
    assert boxes.build() == "1 2\n"
    boxes.edit("templates", "Box<char>\n", "Box<char>\n     # A line more\n     template struct Box<int>\n")
    assert boxes.build() == "1 2\n"
    assert compiled(boxes.log) == ["Box_1000"]


def test_errors_point_at_the_present_line_of_an_entry_that_moved(boxes):
    boxes.build()
    boxes.edit("templates", "1010", "\n\n\n1010")
    assert compiled(boxes.scons()) == []
    boxes.edit("Box.tcc", "return", 'static_assert(sizeof(T) == 1, ""); return')
    assert re.search(r"^templates:7:\d+: +required from here", boxes.scons(status=2), re.MULTILINE)


def test_dry_run_removed_entry_and_clean(boxes):
    before = files_in(boxes)
    assert compiled(boxes.scons("-n")) == ["main", "Box_1000", "Box_1010"]
    assert files_in(boxes) == before
    boxes.build()
    boxes.edit("templates", "1010 Box.tcc\n     template struct Box<short>\n", "")
    assert "undefined reference" in boxes.scons(status=2)
    boxes.scons("-c")
    assert files_in(boxes) == before


@pytest.mark.parametrize("duplicate", [False, True])
def test_variant_folders_read_the_source_tree_and_leave_it_clean(project, duplicate):
    project.write(
        {f"src/{name}": text for name, text in {**SOURCES, "SConscript": f"Import('env')\n{PROGRAM}"}.items()}
    )
    call = f"SConscript('src/SConscript', exports='env', variant_dir='build', duplicate={duplicate})\n"
    project.write({"SConstruct": ENVIRONMENT + call})
    before = set((project / "src").iterdir())
    assert project.build(program="build/app") == "1 2\n"
    assert set((project / "src").iterdir()) == before
    project.write({"src/new": SOURCES["templates"].replace("short", "Unknown")})
    (project / "src/new").replace(project / "src/templates")
    assert re.search(r"^src/templates:4:\d+: error", project.scons(status=2), re.MULTILINE)


def test_objects_come_from_the_cache_and_entries_from_a_repository(project):
    project.write({f"store/{name}": text for name, text in SOURCES.items()})
    project.write({"SConstruct": f"Repository('store')\nCacheDir('../cache')\n{ENVIRONMENT}{PROGRAM}"})
    project.scons("app")
    project.scons("-c", "app")
    assert compiled(project.scons("app")) == []
    assert project.run("./app") == "1 2\n"


def test_two_files_with_the_same_entry_names_and_one_file_used_twice(boxes):
    boxes.write(
        {
            "templates": "1000 Box.tcc template struct Box<char>\n",
            "more/templates": "1000 Box.tcc template struct ns::Box<short>\n",
            "SConstruct": ENVIRONMENT
            + "assert env.Clone().Mkinst('templates') == env.Mkinst('templates')\n"
            + "more = env.Mkinst('more/templates', INST_NAMESPACE='')\n"
            + "env.Program('app', ['main.cc', env.Mkinst('templates'), more])",
        }
    )
    assert boxes.build() == "1 2\n"
    assert "warning" not in boxes.log


def test_one_file_in_two_namespaces_needs_two_folders(boxes):
    boxes.edit("SConstruct", PROGRAM, f"{PROGRAM}env.Mkinst('templates', INST_NAMESPACE='other')\n")
    assert "pass another `folder`" in boxes.scons(status=2)
    boxes.edit("SConstruct", "INST_NAMESPACE='other'", "folder='other', INST_NAMESPACE='other'")
    assert boxes.build() == "1 2\n"
    assert "namespace other {" in (boxes / "other/Box_1000.cc").read_text()


def test_a_handwritten_file_in_the_chosen_folder_is_not_overwritten(boxes):
    boxes.write({"mine/Box_1000.cc": "// mine\n"})
    boxes.edit("SConstruct", "Mkinst('templates')", "Mkinst('templates', folder='mine')")
    assert "templates:1: mine/Box_1000.cc exists and was not generated" in boxes.scons(status=2)
    assert (boxes / "mine/Box_1000.cc").read_text() == "// mine\n"


def test_a_malformed_file_stops_the_build_before_it_starts(boxes):
    boxes.write({"templates": "1000 Box.tcc\n oops $X\n1000 Box.tcc\n"})
    assert re.findall(r"^templates:(\d+): ", boxes.scons(status=2), re.MULTILINE) == ["2", "3"]
    assert not (boxes / "templates.inst").exists()


def test_an_absent_file_is_empty_only_while_lists_are_written(boxes):
    (boxes / "templates").unlink()
    assert "templates does not exist" in boxes.scons(status=2)
    boxes.write(
        {"SConstruct": f"{ENVIRONMENT}print(env.Mkinst('templates'))\nenv.Program('empty', 'empty.cpp', INST=True)\n"}
    )
    boxes.write({"empty.cpp": "int main() {}"})
    assert boxes.scons("inst").startswith("[]\n")


def test_the_example_builds_its_three_scopes(project):
    example = Path(__file__).parents[2] / "examples/aips"
    shutil.copytree(example, project.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("build", ".sconsign*"))
    project.scons("-j2")
    assert project.scons().endswith(UP_TO_DATE)
    assert project.run("build/app/survey") == "brightest: 3C 147, 22.5 Jy\n"
    assert project.run("build/test/tRing") == project.run("build/test/tLargest") == "OK\n"
    library, programs = "lib/_ReposFiller/templates", ("build/app/survey", "build/test/tRing", "build/test/tLargest")
    assert project.run("scons-inst", "unused", library, *programs) == f"{library}:7: 1010 seq/Ring.cc\n"
    assert project.run("scons-inst", "used", "test/templates", programs[1]) == "test/templates:7: 1000 seq/Ring.cc\n"
