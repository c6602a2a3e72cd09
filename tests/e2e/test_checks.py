"""Definitions that bring more than templates: the source's own code is compared, and later edits stay cheap."""

import pytest
from samples import logged, sconstruct

pytestmark = pytest.mark.quick
FILES = {
    "Box.h": """
        inline int level(long) { return 1; }
        template <class T> struct Box { T value; int get() const; int spare() const; };
        """,
    "Box.tpp": """
        #include "extras.h"
        template <class T> int Box<T>::get() const { return helper() + rate(value); }
        template <class T> int Box<T>::spare() const { return value.unused(); }
        """,
    "extras.h": "inline int helper() { return 40; }",
    "Coin.h": "struct Coin { int unused() const; };\nint rate(Coin);",
    "main.cpp": """
        #include <cstdio>
        #include "Coin.h"
        #include "Box.h"
        int other();
        int rate(Coin) { return 2; }
        int main() {
            int own = level(0L);
            std::printf("%d %d %d\\n", Box<Coin>().get(), own, other());
        }
        """,
    "other.cpp": """
        #include "Coin.h"
        #include "Box.h"
        int other() {
            int own = level(0L);
            return Box<Coin>().get() + own;
        }
        """,
}
OVERLOAD = "inline int level(int) { return 5; }\n"
everywhere = pytest.mark.parametrize("level", ["-O0", "-O2"])


def laid(project, level="-O0", extras="", link=""):
    body = f"env.Program('app', ['main.cpp', 'other.cpp'], CXXFLAGS=['-g', '{level}'], LINKFLAGS='{link}')"
    project.write(FILES | {"SConstruct": sconstruct(body), "extras.h": extras + FILES["extras.h"]})
    return logged(project)


def kinds(compiled):
    return sorted(name.rpartition("/")[2].partition("_")[0] for name in compiled())


def test_an_unoptimised_owner_is_checked_by_the_compile_that_makes_its_instances(project):
    compiled = laid(project)
    assert project.build() == "42 1 43\n"
    assert kinds(compiled) == ["main.cpp", "other.cpp", "ownCode", "templateInst"]


@everywhere
@pytest.mark.parametrize("source", ["main.cpp", "other.cpp"])
def test_an_edit_that_cannot_reach_what_they_add_compiles_that_source_alone(project, level, source):
    compiled = laid(project, level)
    project.build()
    compiled()
    project.edit(source, "int own = level(0L);", "int fresh = level(7L);\n    int own = fresh + level(0L);")
    assert project.build() == ("42 2 43\n" if source == "main.cpp" else "42 1 44\n")
    assert compiled() == [source]


@everywhere
@pytest.mark.parametrize("source", ["main.cpp", "other.cpp"])
def test_an_edit_that_reaches_an_overload_gets_it(project, level, source):
    compiled = laid(project, level, OVERLOAD)
    assert project.build() == "42 1 43\n"
    compiled()
    project.edit(source, "int own", "volatile int fresh = 0; (void)fresh;\n    int own")
    assert project.build() == "42 1 43\n"
    assert compiled() == [source]
    project.edit(source, "level(0L)", "level(0)")
    assert project.build() == ("42 5 43\n" if source == "main.cpp" else "42 1 47\n")
    project.edit(source, "level(0)", "level(0L)")
    assert project.build() == "42 1 43\n"


@everywhere
def test_an_edit_of_a_definition_does_not_check_the_other_askers_again(project, level):
    compiled = laid(project, level, OVERLOAD if level == "-O0" else "")
    project.build()
    compiled()
    project.edit("Box.tpp", "return helper()", "int more = 1; return more + helper()")
    assert project.build() == "43 1 44\n"
    assert kinds(compiled) == ["templateInst"]


@everywhere
def test_a_standard_header_in_the_definitions_is_checked_once(project, level):
    compiled = laid(project, level)
    project.edit("Box.tpp", '"extras.h"', "<vector>\ntemplate <class T> int helper(T) { return 40; }")
    project.edit("Box.tpp", "helper()", "helper(value)")
    assert project.build() == "42 1 43\n"
    assert kinds(compiled) == ["main.cpp", "other.cpp", "ownCode", "ownCode", "templateInst"]
    project.edit("Box.tpp", "return 40;", "return 50;")
    assert project.build() == "52 1 53\n"
    assert kinds(compiled) == ["templateInst"]
    project.edit("main.cpp", "{ return 2; }", "{ return level(0L) + 2; }")
    assert project.build() == "53 1 54\n"
    assert compiled() == ["main.cpp"]


@everywhere
def test_a_new_overload_in_the_definitions_reaches_every_asker(project, level):
    laid(project, level)
    for source in ("main.cpp", "other.cpp"):
        project.edit(source, "level(0L)", "level(0)")
    assert project.build() == "42 1 43\n"
    project.edit("Box.tpp", '"extras.h"\n', f'"extras.h"\n{OVERLOAD}')
    assert project.build() == "42 5 47\n"


def test_an_instance_cleans_up_after_a_function_that_an_edit_makes_throw(project):
    laid(project)
    project.edit("extras.h", "inline", '#include <cstdio>\nstruct Guard { ~Guard() { std::puts("left"); } };\ninline')
    project.edit("Box.tpp", "return helper()", "Guard guard; return helper()")
    project.edit(
        "main.cpp", "    std::printf(", "    try { Box<Coin>().get(); } catch (int) { return 0; }\n    std::printf("
    )
    assert project.build().endswith("42 1 43\n")
    project.edit("main.cpp", "{ return 2; }", "{ throw 2; }")
    assert project.build() == "left\n"


@pytest.mark.parametrize("linker", ["bfd", "gold", "lld", "mold"])
def test_what_only_a_deleted_call_needed_leaves_the_link(project, linker):
    compiled = laid(project, link=f"-fuse-ld={linker}")
    project.edit("other.cpp", "int other() {", "int Coin::unused() const { return 3; }\nint other() {")
    project.edit("Coin.h", "int rate", "inline int twice(Coin coin) { return 2 * coin.unused(); }\nint rate")
    project.edit("main.cpp", "level(0L)", "twice(Coin())")
    assert project.build() == "42 6 43\n"
    compiled()
    project.edit("main.cpp", "twice(Coin())", "level(0L)")
    project.edit("other.cpp", "int Coin::unused() const { return 3; }\n", "")
    assert project.build() == "42 1 43\n"
    assert "templateInst" not in kinds(compiled)


def test_a_failed_build_between_two_edits_leaves_nothing_stale(project):
    laid(project)
    project.edit("main.cpp", "int rate(Coin) { return 2; }", "static int rate(Coin) { return 2; }")
    project.edit("Coin.h", "int rate(Coin);", "")
    assert project.build() == "42 1 43\n"
    project.edit("main.cpp", "return 2;", "return 3;")
    project.edit("other.cpp", "int own", "Box<int>().spare(); int own")
    project.scons(status=2)
    project.edit("other.cpp", "Box<int>().spare(); ", "")
    project.edit("other.cpp", "Box<Coin>().get() + ", "")
    assert project.build() == "43 1 1\n"


@everywhere
def test_an_edit_of_a_source_in_place_needs_no_search_and_leaves_no_litter(project, level):
    compiled = laid(project, level, OVERLOAD)
    project.edit("main.cpp", "level(0L)", "level(0)")
    assert project.build() == "42 5 43\n"
    compiled()
    files = len(list((project / "app.inst").iterdir()))
    for number in (1, 2):
        project.edit("main.cpp", "int own = ", "int own = 1 + ")
        assert "the edit of main.cpp needs no other instances" in project.scons("--debug=explain")
        assert project.build() == f"42 {5 + number} 43\n"
        assert kinds(compiled) == ["main.cpp", "templateInst"]
    assert len(list((project / "app.inst").iterdir())) <= files
    project.edit("main.cpp", "1 + 1 + level(0)", "level(0L)")
    assert project.build() == "42 1 43\n"


NAMES = {
    "Name.h": "template <class T> struct Name { int id() const { return 1; } int hidden() const; };",
    "Name.tpp": """
        template <> inline int Name<bool>::id() const { return 7; }
        template <class T> int Name<T>::hidden() const { return 0; }
        """,
}


def with_an_unread_file(project, level, source, *, is_in_place=False):
    compiled = laid(project, level)
    project.write(NAMES)
    if is_in_place:
        project.edit(source, "int own =", "int own = __COUNTER__ +")
    project.edit(source, '#include "Box.h"', '#include "Name.h"\n#include "Box.h"')
    project.edit(source, "level(0L)", "Name<char>().id()")
    assert project.build() == "42 1 43\n"
    assert "compare" not in kinds(compiled)
    return compiled


@everywhere
@pytest.mark.parametrize("source", ["main.cpp", "other.cpp"])
def test_an_edit_may_come_to_use_a_specialization_that_no_source_reads(project, level, source):
    compiled = with_an_unread_file(project, level, source)
    project.edit(source, "int own", "volatile int fresh = 0; (void)fresh;\n    int own")
    assert project.build() == "42 1 43\n"
    assert compiled() == [source]
    project.edit(source, "Name<char>", "Name<bool>")
    assert project.build() == ("42 7 43\n" if source == "main.cpp" else "42 1 49\n")


@everywhere
def test_so_may_an_edit_of_a_source_in_place(project, level):
    with_an_unread_file(project, level, "main.cpp", is_in_place=True)
    project.edit("main.cpp", "Name<char>", "Name<bool>")
    assert project.build() == "42 7 43\n"


@pytest.mark.parametrize("cxx", ["g++", "clang++-16"])
@pytest.mark.parametrize(("argument", "expected"), [("char", "1 1\n"), ("bool", "7 5\n")])
def test_an_unread_file_brings_its_overloads_only_to_a_source_that_uses_it(project, cxx, argument, expected):
    source = f"""
        #include <cstdio>
        inline int level(long) {{ return 1; }}
        #include "Name.h"
        int main() {{ std::printf("%d %d\\n", Name<{argument}>().id(), level(0)); }}
        """
    project.write(
        NAMES | {"main.cpp": source, "SConstruct": sconstruct(f"env.Program('app', 'main.cpp', CXX='{cxx}')")}
    )
    project.edit("Name.tpp", "template <>", OVERLOAD + "template <>")
    assert project.build() == expected
