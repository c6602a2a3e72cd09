"""The programs of one project get nothing from each other."""

import pytest
from samples import BOX, main, sconstruct

ENTRY = {
    "Entry.h": "template <class T> struct Entry { static int number; static int get(); };",
    "Entry.tpp": """
        #include <cstdio>
        template <class T> int Entry<T>::number = std::puts("registered") * 0 + 5;
        template <class T> int Entry<T>::get() { return number; }
        """,
}
BOTH = "for name in 'ab': env.Program(name, [name + '.cpp'])"


@pytest.mark.parametrize(
    ("compiler", "flag", "linker"),
    [
        ("g++", "-std=c++98", "bfd"),
        ("g++", "-O2", "gold"),
        ("g++", "-O0", "mold"),
        ("g++", "-O0", "lld"),
        ("clang++-16", "-O2", "bfd"),
        ("clang++-16", "-std=c++11", "lld"),
    ],
)
def test_a_variable_is_initialised_only_in_the_program_that_uses_it(project, compiler, flag, linker):
    flags = {"CXX": compiler, "CXXFLAGS": [flag, "-pedantic-errors"], "LINKFLAGS": [f"-fuse-ld={linker}"]}
    project.write({**BOX, **ENTRY, "SConstruct": sconstruct(BOTH, **flags)})
    project.write({"a.cpp": main("Entry<int>::get() + Box<int>().twice()", "Box.h", "Entry.h")})
    project.write({"b.cpp": main("Box<int>().twice()", "Box.h")})
    assert project.build(program="a") == "registered\n5\n"
    assert project.run("./b") == "0\n"
    project.edit("Box.tpp", "* 2", "* 2 + 1")
    assert project.build(program="b") == "1\n"
    project.write({"b.cpp": main("Entry<int>::get()", "Entry.h")})
    assert project.build(program="b") == "registered\n5\n"


def test_each_program_initialises_its_own_instances_of_one_variable(project):
    project.write({**ENTRY, "SConstruct": sconstruct(BOTH)})
    project.write({"a.cpp": main("Entry<int>::get()", "Entry.h")})
    project.write({"b.cpp": main("Entry<long>::get()", "Entry.h")})
    assert project.build(program="a") == project.run("./b") == "registered\n5\n"


COUNTED = {
    "variable": ("", "template <class T> int Id<T>::v = ++count;"),
    "template call": (
        "template <class T> int enrol() { return ++count; }",
        "template <class T> int Id<T>::v = enrol<T>();",
    ),
    "header's variable": ("static int shown = ++count;", "template <class T> int Id<T>::v = 1;"),
    "header's counter": (
        "template <int> int once = 0;\nstruct Up { Up() { if (!once<0>++) ++count; } };\nstatic Up up;",
        "template <class T> int Id<T>::v = 1;",
    ),
}


@pytest.mark.parametrize("kind", COUNTED)
def test_start_up_code_runs_once_and_only_where_it_was_asked_for(project, kind):
    header, definition = COUNTED[kind]
    header = f"#pragma once\nextern int count;\n{header}\ntemplate <class T> struct Id {{ static int v; }};"
    project.write({**BOX, "Id.h": header, "Id.tpp": definition, "SConstruct": sconstruct(BOTH)})
    project.write({"a.cpp": main("count + Box<int>().twice()", "Box.h", before="int count;")})
    project.write({"b.cpp": main("count + 10 * Id<int>::v", "Id.h", before="int count;")})
    assert (project.build(program="a"), project.run("./b")) == ("0\n", "11\n")


@pytest.mark.parametrize("compiler", ["g++", "clang++-16"])
@pytest.mark.parametrize(
    "start",
    ["__attribute__((constructor)) static void up() { shout(); }", "namespace { struct R { R() { shout(); } } r; }"],
)
def test_an_archive_member_with_start_up_code_is_not_drawn_in_for_another_program(project, compiler, start):
    body = "for name in 'ab': env.Program(name, [name + '.cpp'], LIBS=[env.Library('loud.cpp')])"
    project.write({**BOX, "SConstruct": sconstruct(body, CXX=compiler, CCFLAGS=["-O2"])})
    shout = '#include <iostream>\n#include <cstdio>\n#define shout() std::puts("loaded")'
    project.write({"loud.cpp": f"{shout}\n{start}\nint loud() {{ return 9; }}"})
    project.edit("Box.h", "template <class T> struct", "int loud();\ntemplate <class T> struct")
    project.edit("Box.tpp", "value / 2", "loud()")
    project.write({"a.cpp": main("Box<int>().half()", "Box.h")})
    project.write({"b.cpp": main("Box<int>().twice()", "Box.h")})
    assert (project.build(program="a"), project.run("./b")) == ("loaded\n9\n", "0\n")


def test_a_variable_that_an_archive_member_reaches_is_initialised(project):
    body = "for name in 'ab': env.Program(name, [name + '.cpp'], LIBS=[env.Library('late.cpp')])"
    project.write({**BOX, **ENTRY, "SConstruct": sconstruct(body)})
    project.write({"late.cpp": '#include "Entry.h"\nint late() { return Entry<int>::get(); }'})
    project.edit("Box.tpp", "template <class T> T Box<T>::half", "int late();\ntemplate <class T> T Box<T>::half")
    project.edit("Box.tpp", "value / 2", "late()")
    project.write({"a.cpp": main("Entry<int>::get() + Box<int>().twice()", "Box.h", "Entry.h")})
    project.write({"b.cpp": main("Box<int>().half()", "Box.h")})
    assert project.build(program="a") == project.run("./b") == "registered\n5\n"


def test_a_library_is_not_loaded_for_another_programs_instance(project):
    link = "LIBS=[loud], RPATH=[Dir('.').abspath], LINKFLAGS=['-Wl,--as-needed']"
    body = f"loud = env.SharedLibrary('loud.cpp')\nfor name in 'ab': env.Program(name, [name + '.cpp'], {link})"
    project.write({**BOX, "SConstruct": sconstruct(body)})
    project.write({"loud.cpp": '#include <cstdio>\nint shown = std::puts("loaded");\nint loud() { return 9; }'})
    project.edit("Box.h", "template <class T> struct", "int loud();\ntemplate <class T> struct")
    project.edit("Box.tpp", "value / 2", "loud()")
    project.write({"a.cpp": main("Box<int>().half()", "Box.h")})
    project.write({"b.cpp": main("Box<int>().twice()", "Box.h")})
    assert project.build(program="a") == "loaded\n9\n"
    assert project.run("./b") == "0\n"


def test_an_edit_of_one_programs_definitions_compiles_nothing_for_another(project):
    bulk = {"Bulk.h": "template <int N> int bulk();", "Bulk.tpp": "template <int N> int bulk() { return 1; }"}
    project.write({**BOX, **bulk, "SConstruct": sconstruct(BOTH, CCFLAGS=["-O1"])})
    project.write({"a.cpp": main(" + ".join(f"bulk<{n}>()" for n in range(300)), "Bulk.h")})
    project.edit("Bulk.tpp", "template", "template <int N> int one = 1;\ntemplate")
    project.edit("Bulk.tpp", "return 1", "return one<N>")
    project.write({"b.cpp": main("Box<int>{21}.twice()", "Box.h")})
    assert project.build(program="b") == "42\n"
    project.edit("Box.tpp", "* 2", "* 3")
    assert project.build(program="b") == "63\n"
    assert "inst b: 1 instance" in project.log and "inst a" not in project.log
    assert project.run("./a") == "300\n"


@pytest.mark.parametrize("special", "abc")
def test_programs_with_a_common_object_keep_their_own_specializations(project, special):
    body = "common = env.Object('common.cpp')\nfor name in 'abc': env.Program(name, [name + '.cpp', common])"
    common = '#include "Box.h"\n#include "Entry.h"\n'
    common += "int common() { return Entry<int>::get() + Box<int>{1}.twice(); }"
    project.write({**BOX, **ENTRY, "SConstruct": sconstruct(body), "common.cpp": common})
    for name in "abc":
        own = "template <> int Entry<int>::get() { return 40; }" * (name == special)
        project.write({f"{name}.cpp": main("common()", "Entry.h", before=f"int common();\n{own}")})
    project.build(program="a")
    expected = ["42\n" if name == special else "registered\n7\n" for name in "abc"]
    assert [project.run(f"./{name}") for name in "abc"] == expected
