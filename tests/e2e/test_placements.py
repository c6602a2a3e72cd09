"""Where instances are compiled, what `--debug=explain` says about it, and what an edit then costs."""

import pytest
from samples import box_project, logged, main, sconstruct

pytestmark = pytest.mark.quick
COUNTER = {
    "next.h": "template <class T> int next();",
    "next.tpp": "static int calls;\ntemplate <class T> int next() { return ++calls; }",
    "SConstruct": sconstruct("env.Program('app', ['main.cpp', 'other.cpp'])"),
    "other.h": "int other();",
}


def test_explain_gives_owner_definitions_and_placement(project):
    output = project.write(box_project()).scons("--debug=explain")
    assert "inst: app: Box<int>::twice() const\n  owner        main.cpp\n  definitions  Box.tpp, after" in output
    assert "placement    beside" in output


def test_explain_gives_the_reason_for_in_place(project):
    project.write(box_project())
    project.edit("Box.tpp", "= 7;", "= 7;\ntemplate <> inline char Box<char>::twice() const { return 0; }")
    assert "placement    beside" in project.scons("--debug=explain")
    project.edit("Box.tpp", "= 7;", "= 7;\nint level(double) { return 2; }")
    output = project.scons("--debug=explain")
    assert "in place" in output and "because the definitions also define level(double)" in output


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_an_edit_of_a_body_compiles_that_source_alone(project, level):
    own_type = "struct Cents { int n; Cents operator*(int by) const { return {n * by}; } };\n"
    project.write(box_project(body=f"env.Program('app', ['main.cpp'], CXXFLAGS=['-g', '{level}'])"))
    project.write({"main.cpp": own_type + main("Box<Cents>{{21}}.twice().n", "Box.h")})
    compiled = logged(project)
    assert project.build() == "42\n"
    compiled()
    project.edit("main.cpp", "int main() {", 'int main() {\n  int fresh = 7;\n  std::printf("%d\\n", fresh);\n')
    assert project.build() == "7\n42\n"
    assert compiled() == ["main.cpp"]


def test_an_edit_of_a_definition_compiles_only_its_owner(project):
    project.write(box_project(body="env.Program('app', ['main.cpp', 'other.cpp'])"))
    project.write({"other.cpp": '#include "Box.h"\nint other() { return Box<int>{1}.twice(); }'})
    compiled = logged(project)
    project.build()
    compiled()
    project.edit("Box.tpp", "* 2", "* 3")
    assert project.build() == "63\n"
    [source] = compiled()
    assert source.startswith("app.inst/templateInst_")


def test_two_owners_share_the_variable_of_their_definitions(project):
    project.write({**COUNTER, "other.cpp": '#include "next.h"\nint other() { return next<long>(); }'})
    project.write({"main.cpp": main("(other(), next<int>())", "next.h", "other.h")})
    assert project.build() == "2\n"
    project.edit("next.tpp", "++calls", "calls += 2")
    assert "merged" in project.scons("--debug=explain")
    assert project.run(project / "app") == "4\n"


def test_owners_that_cannot_be_merged_are_refused(project):
    project.write({**COUNTER, "next.tpp": COUNTER["next.tpp"].replace("++calls", "calls += STEP")})
    project.write({"other.cpp": '#define STEP 1\n#include "next.h"\nint other() { return next<long>(); }'})
    project.write({"main.cpp": "#define STEP 10\n" + main("(other(), next<int>())", "next.h", "other.h")})
    output = project.scons(status=2)
    assert "next.tpp has calls, which must exist once" in output and "make it an `inline` variable" in output
    project.edit("next.tpp", "static int", "inline int")
    assert project.build() == "11\n"


def test_a_header_that_comes_to_hide_a_computed_include_is_noticed(project):
    project.write(box_project(body="env.Program('app', ['main.cpp'], CPPPATH=['one', 'two'])"))
    project.edit("Box.tpp", "template", "#define SETTINGS <factor.h>\n#include SETTINGS\ntemplate")
    project.edit("Box.tpp", "* 2", "* FACTOR")
    assert project.write({"two/factor.h": "#define FACTOR 2"}).build() == "42\n"
    assert project.write({"one/factor.h": "#define FACTOR 3"}).build() == "63\n"


@pytest.mark.parametrize("cxx", ["g++", "clang++-16"])
@pytest.mark.parametrize(
    ("own", "calls"),
    [
        ("", 2),
        ("static int unused = next();", 3),
        ("struct Tag { Tag() { next(); } };\nstatic const Tag tag;", 3),
        ("inline int early = next();", 3),
        ("__attribute__((constructor)) static void early() { next(); }", 3),
        ("template <class T> int copy = Box<T>().id();\nint* copied() { return &copy<int>; }", 2),
    ],
)
def test_start_up_of_a_templates_variable(project, own, calls, cxx):
    """It runs once, and so does the source's own."""
    files = {
        "Box.h": "int next();\ntemplate <class T> struct Box { int id() const; };",
        "pool.h": "template <class T> struct Pool { Pool() : n(next()) {} int n; };\n"
        "template <class T> struct Shared { static Pool<T> pool; int get() { return pool.n; } };\n"
        "template <class T> Pool<T> Shared<T>::pool;",
        "Box.tpp": '#include "pool.h"\ntemplate <class T> int Box<T>::id() const { return Shared<T>().get(); }',
        "next.cpp": "int next() { static int calls; return ++calls; }",
        "main.cpp": f'#include "Box.h"\n#include <cstdio>\n{own}\n'
        'int main() { int last = next(); std::printf("%d %d\\n", Box<int>().id() > 0, last); }',
        "SConstruct": sconstruct("env.Program('app', Glob('*.cpp'))", CXX=cxx, CXXFLAGS=["-std=c++17", "-O2"]),
    }
    assert project.write(files).build() == f"1 {calls}\n"


def with_constants(project, header, own, instance):
    """Both the source and its instance name an instance of a file-local variable template."""
    body = "env.Program('app', 'main.cpp', CXXFLAGS=['-O2', '-std=c++17'], CPPPATH=['/usr/include/eigen3'])"
    project.write(
        {
            "f.h": f"#pragma once\n#include <iostream>\n{header}\ntemplate <int N> int f();",
            "f.tpp": f"template <int N> int f() {{ return {instance}; }}",
            "main.cpp": main(f"({own}, f<2>())", "f.h"),
            "SConstruct": sconstruct(body),
        }
    )
    return project.scons("--debug=explain")


def test_a_librarys_constant_whose_constructor_leaves_no_code_lets_the_instances_stay_beside(project):
    assert "placement    beside" in with_constants(project, "#include <Eigen/Core>", "0", "Eigen::fix<N>")
    assert project.build() == "2\n"


def test_constants_whose_constructors_leave_the_same_code_are_all_set_up(project):
    header = "inline int made;\nstruct Mark { Mark() { ++made; } };\ntemplate <int N> static const Mark mark{};"
    with_constants(project, header, "(void)&mark<1>", "(void)&mark<N>, made")
    assert project.build() == "2\n"
