"""A program must do what it would do had each source seen the definitions."""

import pytest
from samples import BOX, box_project, main, sconstruct

PROBE = {
    "probe.h": """
        #pragma once
        template <class T> struct Traits { enum { value = 1 }; };
        template <class T> int weigh(const T&) { return 10; }
        template <class T> int probe();
        """,
    "probe.tpp": """
        #include "probe.h"
        #ifndef LEVEL
        #define LEVEL 100
        #endif
        template <class T> int probe() { return Traits<T>::value + weigh(T()) + LEVEL; }
        """,
    "types.h": "#pragma once\nstruct A {};\nstruct B {};",
}


def two_sources(first, second, body="env.Program('app', ['main.cpp', 'second.cpp'])"):
    """One asks for probe<A> and the other for probe<B>, each after its own text."""
    return {
        **PROBE,
        "SConstruct": sconstruct(body),
        "main.cpp": f'{first}\n#include <cstdio>\nint second();\nint main() {{ std::printf("%d %d\\n", probe<A>(), second()); }}',
        "second.cpp": f"{second}\nint second() {{ return probe<B>(); }}",
    }


USUAL = '#include "probe.h"\n#include "types.h"\n'
FOR_B = {
    "traits": ("template <> struct Traits<B> { enum { value = 2 }; };", "112"),
    "overload": ("inline int weigh(const B&) { return 20; }", "121"),
    "macro call": ("#define TRAITS(T, N) template <> struct Traits<T> { enum { value = N }; };\nTRAITS(B, 3)", "113"),
}


@pytest.mark.parametrize("kind", FOR_B)
@pytest.mark.parametrize("place", ["header", "source"])
def test_what_the_asking_source_sees_counts(project, kind, place):
    text, expected = FOR_B[kind]
    project.write(
        {"extra.h": text, **two_sources(USUAL, USUAL + ('#include "extra.h"' if place == "header" else text))}
    )
    assert project.build() == f"111 {expected}\n"


def test_what_only_another_source_sees_does_not_count(project):
    project.write(
        {"extra.h": "inline int weigh(const A&) { return 20; }", **two_sources(USUAL, USUAL + '#include "extra.h"')}
    )
    assert project.build() == "111 111\n"


OF = "template <class T> struct Of { typedef T type; };\n"
MAKE_B = "inline B make(B) { return B(); }\n"
WAYS_TO_C = {
    "typedef": (OF + "template <> struct Of<A> { typedef C type; };", "weigh(typename Of<T>::type())"),
    "alias": (OF + "template <> struct Of<A> { using type = C; };", "weigh(typename Of<T>::type())"),
    "result": (MAKE_B + "inline C make(A) { return C(); }", "weigh(make(T()))"),
    "trailing result": (MAKE_B + "inline auto make(A) -> C { return {}; }", "weigh(make(T()))"),
    "deduced result": (MAKE_B + "inline auto make(A) { return C(); }", "weigh(make(T()))"),
    "operator": ("inline C operator-(A) { return {}; }\ninline B operator-(B) { return {}; }", "weigh(-T())"),
    "member": (
        "struct Shop { static C make(A) { return {}; } static B make(B) { return {}; } };",
        "weigh(Shop::make(T()))",
    ),
    "base's data": (
        "template <class T> struct Has { T c; };\ntemplate <> struct Has<A> { C c; };\n"
        "template <class T> struct Kid : Has<T> {};",
        "weigh(Kid<T>().c)",
    ),
    "template's body": (
        MAKE_B + "inline C make(A) { return C(); }\ntemplate <class T> int help(T t) { return weigh(make(t)); }",
        "help(T())",
    ),
    "parameter": (
        "inline int help(B) { return 10; }\ntemplate <class T, class U> U last(T, U u) { return u; }\n"
        "template <class T> int help(T t, C c = C()) { return weigh(last(t, c)); }",
        "help(T())",
    ),
    "body under a namespace's name": (
        MAKE_B + "inline C make(A) { return C(); }\nnamespace n { template <class T> int help(T); }\n"
        "template <class T> int n::help(T t) { return weigh(make(t)); }\nusing namespace n;",
        "help(T())",
    ),
    "default template argument": (
        "inline int help(B) { return 10; }\ntemplate <class T, class U = C> int help(T) { return weigh(U()); }",
        "help(T())",
    ),
    "macro": (MAKE_B + "inline C make(A) { return C(); }\n#define MADE(t) make(t)", "weigh(MADE(T()))"),
}


@pytest.mark.parametrize("way", WAYS_TO_C)
def test_another_sources_overload_for_a_type_that_a_definition_never_names_does_not_count(project, way):
    header, call = WAYS_TO_C[way]
    project.write(two_sources(USUAL, USUAL + '#include "extra.h"'))
    project.write({"extra.h": "inline int weigh(const C&) { return 20; }"})
    project.write({"types.h": f"{PROBE['types.h']}\nstruct C {{}};\n{header}"})
    project.edit("probe.tpp", "weigh(T())", call)
    assert project.build() == "111 111\n"


@pytest.mark.parametrize("setting", ["#define LEVEL 200\n", '#include "config.h"\n'])
def test_macros_stay_with_their_source(project, setting):
    project.write({"config.h": "#define LEVEL 200", **two_sources(USUAL, setting + USUAL)})
    assert project.build() == "111 211\n"


def test_flags_stay_with_their_object(project):
    body = "env.Program('app', ['main.cpp', env.Object('second.cpp', CPPDEFINES={'LEVEL': 300})])"
    assert project.write(two_sources(USUAL, USUAL, body)).build() == "111 311\n"


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("builder", ["Object", "StaticLibrary", "SharedLibrary"])
def test_an_unannounced_specialization_serves_generated_code_too(project, builder, level):
    body = f"env.Program('app', ['main.cpp', env.{builder}('special', ['special.cpp'])], RPATH=[Dir('.').abspath])"
    project.write(box_project(body=body, CXXFLAGS=[level]))
    project.edit("Box.tpp", "value * 2", "half() * 4")
    project.write({"special.cpp": '#include "Box.h"\ntemplate <> int Box<int>::half() const { return 1; }'})
    assert project.build() == "4\n"


def test_file_local_state_exists_once(project):
    counter = '#include "next.h"\nstatic int count;\ntemplate <class T> int next() { return ++count; }'
    project.write(box_project())
    project.write({"next.h": "template <class T> int next();", "next.tpp": counter})
    project.write({"main.cpp": main("(next<int>(), Box<int>().twice())", "Box.h", "next.h")})
    project.edit("Box.tpp", "value * 2", "next<T*>()")
    project.edit("Box.tpp", '"Box.h"', '"Box.h"\n#include "next.h"')
    assert project.build() == "2\n"


def test_a_headers_side_effect_does_not_run_again(project):
    loud = '#include <cstdio>\nstruct Loud { Loud() { std::puts("hello"); } };\nstatic Loud loud;'
    project.write({**box_project(), "loud.h": loud, "main.cpp": main("Box<int>{21}.twice()", "Box.h", "loud.h")})
    assert project.build() == "hello\n42\n"


@pytest.mark.parametrize("argument", ["int", "Own"])
def test_definitions_are_initialised_before_their_users(project, argument):
    definitions = '#include "base.h"\n#include <cstdlib>\nstatic int start = std::atoi("7");\ntemplate <class T> int base() { return start; }'
    project.write(
        {"SConstruct": sconstruct(), "base.h": "#pragma once\ntemplate <class T> int base();", "base.tpp": definitions}
    )
    project.write({"main.cpp": main("early", "base.h", before=f"struct Own {{}};\nint early = base<{argument}>();")})
    assert project.build() == "7\n"


def test_headers_that_include_their_definitions_on_a_switch_get_them_in_place(project):
    header = """
        #pragma once
        #include "base.h"
        template <class T> struct Top { int get(); int inner() { return helper(T()); } };
        #ifndef HIDE
        #include "top.tcc"
        #endif
        """
    base = '#pragma once\n#ifndef HIDE\n#include "base.tcc"\n#endif'
    project.write({"top.h": header, "base.h": base, "base.tcc": "inline int helper(int) { return 5; }"})
    project.write({"top.tcc": "template <class T> int Top<T>::get() { return inner(); }"})
    project.write({"main.cpp": main("Top<int>().get()", "top.h"), "SConstruct": sconstruct(CPPDEFINES=["HIDE"])})
    assert project.build() == "5\n"


def test_a_class_that_a_macro_renames_is_found(project):
    project.write(box_project())
    project.edit("Box.h", "#pragma once", "#pragma once\n#define Box B_")
    assert project.build() == "42\n"


PROGRAMS = "for name in 'abc':\n    env.Program(name, [f'{name}.cpp'])"


def test_each_program_gets_only_the_instances_that_it_needs(project):
    project.write(
        {**BOX, "SConstruct": sconstruct(PROGRAMS), "c.cpp": main("Box<int>{3}.twice() + Box<long>{8}.half()")}
    )
    project.write({"a.cpp": main("Box<int>{1}.twice()"), "b.cpp": main("Box<int>{2}.twice()")})
    assert project.build("-j2", program="c") == "10\n"
    assert (project.run("./a"), project.run("./b")) == ("2\n", "4\n")
    assert "half" not in project.run("nm", "-C", "a")


def test_programs_share_nothing_that_would_change_them(project):
    header = "#pragma once\nextern int calls;\ntemplate <class T> struct Reg { static int id; static int size(); };"
    definitions = (
        "template <class T> int Reg<T>::id = ++calls;\ntemplate <class T> int Reg<T>::size() { return sizeof(T); }"
    )
    project.write({"Reg.h": header, "Reg.tpp": definitions, "SConstruct": sconstruct(PROGRAMS)})
    for name, size, use in (("a", 1, "!Reg<int>::id"), ("b", 2, "0"), ("c", 3, "!Reg<char>::id + !Reg<long>::id")):
        expression = f"Reg<Record>::size() * 10 + calls + {use}"
        project.write({f"{name}.h": f"struct Record {{ char bytes[{size}]; }};"})
        project.write({f"{name}.cpp": main(expression, "Reg.h", f"{name}.h", before="int calls;")})
    project.scons("-j2")
    assert [project.run(f"./{name}") for name in "abc"] == ["11\n", "20\n", "32\n"]


def test_a_program_follows_only_the_files_that_it_uses(project):
    project.write(
        {
            **BOX,
            **PROBE,
            "SConstruct": sconstruct(PROGRAMS),
            "c.cpp": main("probe<int>()", "Box.h", "probe.h"),
        }
    )
    project.write({"a.cpp": main("Box<int>{1}.twice()"), "b.cpp": main("Box<int>{2}.twice()")})
    project.scons()
    project.edit("probe.tpp", "LEVEL 100", "LEVEL 500")
    assert project.build(program="c") == "511\n"
    assert "-o a " not in project.log
    project.edit("Box.tpp", "* 2", "* 3")
    project.scons()
    assert (project.run("./a"), project.run("./b")) == ("3\n", "6\n")


def test_a_program_that_lacked_nothing_gets_what_it_comes_to_lack(project):
    project.write({**BOX, "SConstruct": sconstruct(PROGRAMS), **{f"{name}.cpp": main("1") for name in "abc"}})
    assert project.build(program="c") == "1\n"
    project.write({"c.cpp": main("Box<int>{3}.twice()")})
    assert project.build(program="c") == "6\n"


def test_a_static_member_may_be_initialised_from_a_global_of_the_asking_source(project):
    header = "#include <string>\nextern std::string name;\ntemplate <class T> struct Reg { static int length; };"
    project.write({"Reg.h": header, "Reg.tpp": "template <class T> int Reg<T>::length = name.size();"})
    source = main("Reg<int>::length", "Reg.h", before='std::string name = "value";')
    assert project.write({"main.cpp": source, "SConstruct": sconstruct()}).build() == "5\n"
