"""Edits of a function's body that spare the engine, or the source's own compile."""

import pytest
from samples import logged, sconstruct

pytestmark = pytest.mark.quick
FILES = {
    "Count.h": """
        #pragma once
        static int calls;
        inline int registered;
        template <class T> struct Count { int next(); int back(); static int id; };
        """,
    "Count.tpp": """
        template <class T> int Count<T>::next() { return ++calls; }
        template <class T> int Count<T>::back() { return --calls; }
        template <class T> int Count<T>::id = ++registered;
        """,
    "main.cpp": """
        #include <cstdio>
        #include <cstdlib>
        #include <string>
        #include <vector>
        #include "Count.h"
        int main() {
            int result = 10;
            Count<int>().next();
            std::printf("%d %d %d\\n", result, calls, registered);
        }
        """,
}
BESIDE = {
    "Count.tpp": "template <class T> int Count<T>::next() { return 1; }\ntemplate <class T> int Count<T>::back() { return 2; }"
}
NO_ENGINE = "needs no other instances"
UP_TO_DATE = "scons: `app' is up to date.\n"


def laid(project, flags="", more="", files=None):
    body = f"env.Program('app', ['main.cpp'], CXXFLAGS='-std=c++17 {flags}'.split())\n{more}"
    project.write(FILES | {"SConstruct": sconstruct(body)} | (files or {}))
    compiled = logged(project) if not more else None
    project.scons("app")
    if compiled:
        compiled()
    return compiled


def built(project):
    project.log = project.scons("app", "--debug=explain")
    assert project.scons("app") == UP_TO_DATE
    return project.run(project / "app")


def test_an_edit_in_place_compiles_once(project):
    compiled = laid(project)
    for old, new in (("10", "20"), ("20", "30")):
        project.edit("main.cpp", f"= {old}", f"= {new}")
        assert built(project) == f"{new} 1 0\n"
        [source] = compiled()
        assert source.startswith("app.inst/")
    assert project.scons("-q", "app") == ""


def test_the_object_that_was_left_out_is_built_for_whoever_asks(project):
    compiled = laid(project)
    project.edit("main.cpp", "= 10", "= 20")
    built(project)
    compiled()
    assert project.build() == "20 1 0\n"
    assert compiled() == ["main.cpp"]


def test_an_edit_that_is_undone_needs_no_stale_object(project):
    laid(project)
    project.edit("main.cpp", "= 10", "= 20")
    built(project)
    project.edit("main.cpp", "= 20", "= 10")
    assert built(project) == "10 1 0\n"


def test_a_later_edit_of_the_definitions_sees_the_edited_source(project):
    laid(project)
    project.edit("main.cpp", "= 10", "= 20")
    built(project)
    project.edit("Count.tpp", "++calls", "7")
    assert built(project) == "20 0 0\n"


@pytest.mark.parametrize("flags", ["", "-O2"])
def test_an_edit_in_place_may_ask_for_other_instances(project, flags):
    laid(project, flags)
    project.edit("main.cpp", "next();", "back(); result += Count<char>::id;")
    assert built(project) == "11 -1 1\n"
    project.edit("main.cpp", "result += Count<char>::id;", "")
    assert built(project) == "10 -1 0\n"


def test_an_edit_in_place_gets_the_warnings_of_its_own_compile(project):
    laid(project, "-Wall -Werror")
    project.edit("main.cpp", "int result", "int idle; int result")
    assert "unused variable" in project.scons("app", status=2)
    project.edit("main.cpp", "int idle; int result = 10", "int result = 20")
    assert built(project) == "20 1 0\n"


def test_an_edit_in_place_cannot_use_what_only_the_definitions_declare(project):
    laid(
        project, files={"Count.tpp": "#include <cstring>\ntemplate <class T> int Count<T>::next() { return ++calls; }"}
    )
    project.edit("main.cpp", "= 10", '= std::strlen("abc")')
    assert "strlen" in project.scons("app", status=2)


def test_a_linker_that_drops_code_does_not_cost_an_edit_the_engine(project):
    laid(project, "-ffunction-sections", "env.Append(LINKFLAGS='-Wl,--gc-sections')", BESIDE)
    project.edit("main.cpp", "= 10", "= 20")
    assert built(project) == "20 0 0\n"
    assert NO_ENGINE in project.log


def test_another_user_of_the_object_gets_a_fresh_one(project):
    laid(project, more="env.Command('copy.o', 'main.o', Copy('$TARGET', '$SOURCE'))")
    project.scons("copy.o")
    old = (project / "copy.o").read_bytes()
    project.edit("main.cpp", "= 10", "= 20")
    project.scons("-j2", "app", "copy.o")
    assert (project / "copy.o").read_bytes() == (project / "main.o").read_bytes() != old
    assert built(project) == "20 1 0\n"


def test_cleaning_removes_the_object_that_was_left_out(project):
    laid(project)
    project.edit("main.cpp", "= 10", "= 20")
    built(project)
    project.scons("-c", "app")
    assert not (project / "main.o").exists()


@pytest.mark.parametrize("flags", ["", "-O2"])
def test_new_calls_of_the_standard_library_spare_the_engine(project, flags):
    compiled = laid(project, flags, files=BESIDE)
    project.edit("main.cpp", "= 10", '= std::vector<std::string>(3, "x").size() + std::atoi("20")')
    assert built(project) == "23 0 0\n"
    assert NO_ENGINE in project.log
    assert compiled() == ["main.cpp"]


def test_a_new_call_of_a_hidden_template_takes_the_engine(project):
    laid(project, files=BESIDE)
    project.edit("main.cpp", "= 10", "= Count<int>().back()")
    assert built(project) == "2 0 0\n"
    assert NO_ENGINE not in project.log


def test_an_instance_gets_the_sources_variable_once_the_source_drops_an_inline_function(project):
    header = FILES["Count.h"] + "inline int bump() { return ++calls; }\n"
    definitions = "template <class T> int Count<T>::next() { return bump(); }"
    source = FILES["main.cpp"].replace("= 10", "= bump()")
    laid(project, files={"Count.h": header, "Count.tpp": definitions, "main.cpp": source})
    assert built(project) == "1 2 0\n"
    project.edit("main.cpp", "= bump()", "= 5")
    assert built(project) == "5 1 0\n"


def test_a_file_that_is_named_after_no_header_does_not_slow_an_edit(project):
    project.write(
        {
            "SConstruct": sconstruct("env.Program('app', ['main.cpp'])"),
            "f.h": "template <class T> int f(T);\ntemplate <class T> struct Tag { static int id; };",
            "f.tpp": "template <class T> int f(T) { return 1; }",
            "tags.tpp": "template <class T> int Tag<T>::id = f(0);",
            "main.cpp": '#include <cstdio>\n#include "f.h"\nint main() { std::printf("%d\\n", f(0) + 1); }',
        }
    )
    assert project.build() == "2\n"
    project.edit("main.cpp", "+ 1", "+ 2")
    assert NO_ENGINE in project.scons("--debug=explain")
    assert project.build() == "3\n"
