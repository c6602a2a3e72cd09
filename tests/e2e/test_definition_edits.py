"""An edit of a definition gives what a clean build gives, however it reaches into other functions."""

import pytest
from samples import BOX, main, sconstruct


def asking(expression, files, **variables):
    headers = [name for name in files if name.endswith(".h")]
    return {**files, "main.cpp": main(expression, *headers), "SConstruct": sconstruct(**variables)}


def objects(project):
    return {path.name: path.read_bytes() for path in (project / "app.inst").glob("*.o")}


@pytest.mark.parametrize("linker", ["bfd", "gold", "lld", "mold"])
def test_edits_pile_up(project, linker):
    other = {"add.h": "template <class T> T add(T);", "add.tpp": "template <class T> T add(T v) { return v + 1; }"}
    variables = {"CCFLAGS": ["-g"], "LINKFLAGS": [f"-fuse-ld={linker}"]}
    assert project.write(asking("add(Box<int>{21}.twice())", BOX | other, **variables)).build() == "43\n"
    project.edit("Box.tpp", "* 2", "* 3")
    assert project.build() == "64\n"
    project.edit("add.tpp", "+ 1", "+ 2")
    assert project.build() == "65\n"
    project.edit("Box.tpp", "* 3", "* 2")
    assert project.build() == "44\n"
    project.edit("add.tpp", "return v + 2;", "T sum = v + 3; return sum;")
    assert project.build() == "45\n"
    assert len(objects(project)) == 1


def test_a_debugger_sees_only_the_new_lines(project):
    project.write(asking("Box<int>{21}.twice()", BOX, CCFLAGS=["-g"])).build()
    project.edit("Box.tpp", '"Box.h"', '"Box.h"\n\n\n// moved down')
    assert project.build() == "42\n"
    [address] = [line.split()[0] for line in project.run("nm", "-C", "app").splitlines() if "twice" in line]
    rows = [line.split() for line in project.run("readelf", "-WwL", "app").splitlines()]
    assert {row[1] for row in rows if row[2:3] == [hex(int(address, 16))] and row[1] != "-"} == {"5"}


def test_a_caller_catches_what_the_edit_makes_a_function_throw(project):
    files = {
        "run.h": "template <class T> T run(T (*)());\ntemplate <class T> T guarded(T (*)());\nint fail();",
        "run.tpp": "template <class T> T run(T (*call)()) { return 1; }",
        "guarded.tpp": "template <class T> T guarded(T (*f)()) { try { return run(f); } catch (int n) { return n; } }",
        "fail.cpp": "int fail() { throw 7; }",
    }
    project.write(asking("run(+[] { return 0; }) * 0 + guarded(fail)", files))
    project.edit("SConstruct", "['main.cpp']", "['main.cpp', 'fail.cpp']")
    assert project.build() == "1\n"
    project.edit("run.tpp", "return 1", "return call()")
    assert project.build() == "7\n"


def test_an_edit_of_a_literal_alone_counts_for_the_callers(project):
    files = {
        "run.h": "template <class T> T run(T);\ntemplate <class T> T guarded(T);",
        "run.tpp": 'template <class T> T run(T) { if constexpr (sizeof("ab") > 2 + sizeof(T)) throw 7; return 1; }',
        "guarded.tpp": "template <class T> T guarded(T v) { try { return run(v); } catch (int n) { return n; } }",
    }
    expression = "guarded('a') + (&run<char> == &guarded<char>)"
    assert project.write(asking(expression, files, CXXFLAGS=["-std=c++17"])).build() == "1\n"
    project.edit("run.tpp", '"ab"', '"abc"')
    assert project.build() == "7\n"


def test_a_variable_that_an_unedited_function_uses_is_initialised_once(project):
    files = {
        "Use.h": "extern int made;\ntemplate <class T> struct Use { static int n; static T one(), two(); };",
        "data.tpp": "template <class T> int Use<T>::n = ++made;",
        "Use.tpp": "template <class T> T Use<T>::one() { return n; }\ntemplate <class T> T Use<T>::two() { return 20; }",
    }
    project.write(asking("Use<int>::one() + Use<int>::two() + 100 * made + 0 * Use<int>::n", files))
    project.edit("main.cpp", "int main", "int made;\nint main")
    assert project.build() == "121\n"
    project.edit("Use.tpp", "20", "30")
    assert project.build() == "131\n"


def test_an_operator_that_is_written_as_a_word_is_replaced(project):
    files = {
        "Flag.h": "template <class T> struct Flag { T operator not() const; };",
        "Flag.tpp": "template <class T> T Flag<T>::operator not() const { return 1; }",
    }
    assert project.write(asking("!Flag<int>()", files)).build() == "1\n"
    project.edit("Flag.tpp", "return 1", "return 2")
    assert project.build() == "2\n"


def test_a_constructor_that_no_explicit_instantiation_names_is_replaced(project):
    files = {
        "Pair.h": """
            template <class T> struct Pair {
                T v; Pair() : v(1) {} Pair(const Pair&); template <class U> Pair(const Pair<U>&) : v(0) {}
            };
            inline int copied() { Pair<int> first; return Pair<int>(first).v; }
            """,
        "Pair.tpp": "template <class T> Pair<T>::Pair(const Pair& other) { v = other.v + 1; }",
    }
    assert project.write(asking("copied()", files)).build() == "2\n"
    project.edit("Pair.tpp", "+ 1", "+ 5")
    assert project.build() == "6\n"


USER = "template <class T> T user(T v) { return helper(v); }"
EDITS = {
    "constexpr": ("template <class T> constexpr T helper(T) { return 1; }", "return 1", "return 2"),
    "deduced type": ("template <class T> auto helper(T) { return char(1); }", "char(1)", "char(1) + 257"),
    "always_inline": ("template <class T> ALWAYS T helper(T) { return 1; }", "return 1", "return 2"),
    "default argument": ("template <class T> T helper(T, char c = '\\1') { return c; }", "\\1", "\\2"),
    "line as default": ("template <class T> T helper(T, int n = __LINE__) { return n; }", "template", "\ntemplate"),
    "line": ("template <class T> T helper(T) { return __LINE__; }", "template", "\ntemplate"),
    "static local": ("template <class T> T helper(T) { static T n = 1; return n; }", "= 1", "= 2"),
    "renamed": ("#define helper other\ntemplate <class T> T helper(T) { return 1; }", "return 1", "return 2"),
    "thread_local": (
        "template <class T> T helper(T) { static T n = 1; return n; }",
        "static T n = 1",
        "static thread_local T n = 2",
    ),
    "glibc's always_inline": ("template <class T> __always_inline T helper(T) { return 1; }", "return 1", "return 2"),
    "counter": ("template <class T> T helper(T) { return 0 * __COUNTER__; }", "0 *", "0 * __COUNTER__ *"),
    "raw string": (
        'template <class T> const char* text = R"(\n1)";\ntemplate <class T> T helper(T) { return text<T>[1] - 48; }',
        "\n1)",
        "\n2)",
    ),
    "lambda": (
        "template <class T> T helper(T v) { T a = 1, b = 1; return apply([a] { return a; }); }",
        "[a] { return a; }",
        "[a, b] { return a + b; }",
    ),
    "registration": (
        "template <class T> T helper(T) { (void)Entry<T>::done; (void)Entry<T>::done; return entries; }",
        "(void)Entry<T>::done; return",
        "(void)Entry<T*>::done; return",
    ),
}


@pytest.mark.parametrize("kind", EDITS)
def test_what_reaches_into_other_functions_is_never_stale(project, kind):
    helper, old, new = EDITS[kind]
    forced = "#define ALWAYS inline __attribute__((always_inline))" * (kind == "always_inline")
    header = f"""
        #pragma once
        #include <cstdlib>
        {forced}
        template <class T> T user(T);
        template <class F> int apply(F f) {{ F copy = f; return copy(); }}
        inline int entries = 0;
        template <class T> struct Entry {{ static inline int done = ++entries; }};
        """
    result = {"constexpr": "constexpr T n = helper(T()); return n;", "deduced type": "return helper(v) % 256;"}
    result["counter"] = "return helper(v) + __COUNTER__;"
    user = USER.replace("return helper(v);", result.get(kind, "return helper(v);"))
    files = {"user.h": header, "helper.inc": helper, "user.tpp": f'#include "helper.inc"\n{user}'}
    assert project.write(asking("user(0)", files, CXXFLAGS=["-std=c++17"])).build() == "1\n"
    project.edit("helper.inc", old, new)
    assert project.build() == "2\n"


@pytest.mark.parametrize("variables", [{"CCFLAGS": ["-O2"]}, {"CXX": "clang++-16"}], ids=["optimised", "clang"])
def test_other_builds_follow_too(project, variables):
    project.write(asking("Box<int>{21}.twice()", BOX, **variables)).build()
    project.edit("Box.tpp", "* 2", "* 3")
    assert project.build() == "63\n"


def test_a_mistake_in_an_edit_is_shown_and_then_mended(project):
    project.write(asking("Box<int>{21}.twice()", BOX)).build()
    project.edit("Box.tpp", "* 2", "* 3")
    project.build()
    project.edit("Box.tpp", "value / 2", "value / / 2")
    assert "Box.tpp:3" in project.scons(status=2)
    project.edit("Box.tpp", "value / / 2", "value / 2")
    assert project.build() == "63\n"
