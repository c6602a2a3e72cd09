"""What only the asking source has, or what each source has its own copy of, reaches the instance."""

import pytest
from samples import main, sconstruct

# For each: the header, the body of `template <class T> int f(T t)`, the source's own code, a call, and its value.
CASES = {
    "class completed in the source": (
        "struct D; struct H { D* p; }; extern int gone;",
        "delete t.p; return gone;",
        "int gone; struct D { ~D() { gone = 1; } };",
        "f(H{new D})",
        1,
    ),
    "trait of a type that a helper returns": (
        "struct In {}; In make(); template <class T> struct Tr { enum { v = 1 }; };\n"
        "template <class T> int helper(T) { return Tr<decltype(make(), T(), make())>::v; }",
        "return helper(t);",
        "template <> struct Tr<In> { enum { v = 2 }; };",
        "f(0)",
        2,
    ),
    "overload through a conversion": (
        "struct A {}; inline int g(...) { return 1; }",
        "return g(t);",
        "struct W { W(A) {} }; int g(W) { return 2; }",
        "f(A())",
        2,
    ),
    "inline function defined in the source": (
        "inline int hook();",
        "return hook();",
        "inline int hook() { return 2; }",
        "f(0)",
        2,
    ),
    "address of a header's constant": ('const char none[] = "";', "return t == none;", "", "f(+none)", 1),
    "constant returned by reference": (
        "const int none = 0; template <class T> const int& pick(T);",
        "return &pick(t) == t; }\ntemplate <class T> const int& pick(T) { return none;",
        "",
        "f(&none)",
        1,
    ),
    "state with const among its arguments": (
        "#include <vector>\nstatic std::vector<const char*> names;",
        "return names.size();",
        "",
        '(names.push_back("a"), f(0))',
        1,
    ),
    "pointer to text that the source sets": (
        'static const char* mode = "1";',
        "return *mode - 48;",
        "",
        '(mode = "2", f(0))',
        2,
    ),
    "second variable of a declaration": ("static int low = 0, level = 1;", "return level;", "", "(level = 5, f(0))", 5),
    "state behind two functions": (
        "static int level = 1; static int get() { return level; } static int twice() { return 2 * get(); }",
        "return twice();",
        "",
        "(level = 5, f(0))",
        10,
    ),
    "constant that owns what changes": ("int* const cell(new int(1));", "return *cell;", "", "(*cell = 3, f(0))", 3),
    "registration through an object": (
        "struct List { int n; bool add(const char*) { return ++n; } }; extern List list;\n"
        'static const bool added(list.add("a"));',
        "return list.n;",
        "List list;",
        "f(0)",
        1,
    ),
    "anonymous class of a header": (
        "namespace { struct Oops {}; }",
        "throw Oops();",
        "int caught() { try { return f(0); } catch (Oops&) { return 3; } catch (...) { return 4; } }",
        "caught()",
        3,
    ),
    "registration that a macro writes": (
        "extern int n; inline int reg() { return ++n; }\n#define REG(x) static const int r_##x = reg()\nREG(a);",
        "return n;",
        "int n;",
        "f(0)",
        1,
    ),
    "later overload with a lambda argument": (
        "inline int g(long) { return 1; }",
        "return g(1);",
        "static int g(int) { return 2; }",
        "f([] {}) * 10 + g(0)",
        12,
    ),
}


def files(header, body):
    return {
        "f.h": f"#pragma once\n{header}\ntemplate <class T> int f(T t);",
        "f.tpp": f'#include "f.h"\ntemplate <class T> int f(T t) {{ {body} }}',
        "SConstruct": sconstruct(),
    }


@pytest.mark.parametrize("name", CASES)
def test_the_instance_means_what_it_would_in_the_source(project, name):
    header, body, own, call, expected = CASES[name]
    project.write({**files(header, body), "main.cpp": main(call, "f.h", before=own)})
    assert project.build() == f"{expected}\n"


def test_a_macro_that_is_set_for_one_header_holds_for_its_definitions(project):
    source = '#define FAST\n#include "f.h"\n#undef FAST\n' + main("f(0)", "f.h")
    project.write({**files("", "\n#ifdef FAST\nreturn 2;\n#endif\nreturn 1;"), "main.cpp": source})
    assert project.build() == "2\n"


def test_a_specialized_constant_is_not_folded(project):
    project.write(
        {
            **files("template <class T> struct B { static const int k; };", "return B<T>::k;"),
            "main.cpp": main("f(0)", "f.h"),
        }
    )
    project.edit("f.tpp", '"f.h"', '"f.h"\ntemplate <class T> const int B<T>::k = 1;')
    project.write({"k.cpp": '#include "f.h"\ntemplate <> const int B<int>::k = 2;'})
    project.write({"SConstruct": sconstruct("env.Program('app', ['main.cpp', 'k.cpp'])")})
    assert project.build() == "2\n"


def test_definitions_of_another_header_of_the_same_name_are_not_taken(project):
    for folder in "ab":
        project.write(
            {f"{folder}/{name}": text for name, text in files("", "return 2;").items() if name != "SConstruct"}
        )
    (project / "a/f.tpp").unlink()
    project.write({"a/main.cpp": main("f(0)", "f.h"), "SConstruct": sconstruct("env.Program('app', ['a/main.cpp'])")})
    assert "no definition found" in project.scons(status=2)


def test_a_library_instance_that_would_hide_a_specialization_stops_the_build(project):
    body = "env.Program('app', ['main.cpp', env.SharedLibrary('a', ['a.cpp']), env.SharedLibrary('s', ['s.cpp'])])"
    project.write({**files("int a();", "return 1;"), "SConstruct": sconstruct(body), "main.cpp": main("a()", "f.h")})
    project.write({"a.cpp": '#include "f.h"\nint a() { return f(0); }'})
    project.write({"s.cpp": '#include "f.h"\ntemplate <> int f(int) { return 2; }'})
    assert "is specialized in libs.so" in project.scons(status=2)
