"""`scons-inst why`."""

import re

import pytest
from project import Project

SOURCES = {
    "stack.h": """
        #include <string>
        template <class T, int N> struct Stack { Stack(); T pop(); void push(const T&); };
        template <class T> T least(const T* values, int) { return *values; }
    """,
    "main.cpp": "int top();\nint main() { return top(); }",
    "top.cpp": "int middle();\nint top() { return middle(); }",
    "middle.cpp": """
        #include "stack.h"
        int top();
        int middle() { int n = Stack<int, 8>().pop(); return n ? least(&n, 1) : top(); }
    """,
    "spare.cpp": """
        #include "stack.h"
        void spare(Stack<std::string, 2>& a, Stack<int*, 2>& b) { a.push(""); b.pop(); }
    """,
    "instances.cpp": """
        #include "stack.h"
        template <class T, int N> Stack<T, N>::Stack() {}
        template <class T, int N> T Stack<T, N>::pop() { return T(); }
        template struct Stack<int, 8>;
    """,
}
PUSH = "Stack<std::string, 2>::push(const std::string&)"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("why")).write(SOURCES)
    project.run("g++", "-fPIC", "-c", *(name for name in SOURCES if name.endswith(".cpp")))
    project.run("ar", "rcs", "libx.a", "spare.o", "middle.o", "top.o", "instances.o")
    project.run("g++", "main.o", "libx.a", "-o", "app")
    project.run("g++", "-shared", "-s", "instances.o", "-o", "libinstances.so")
    project.run("g++", "main.o", "top.o", "middle.o", "libinstances.so", "-o", "dynamic")
    return project


def why(project, *arguments, status=0):
    return re.sub(r"\d+ bytes", "N bytes", project.run("scons-inst", "why", *arguments, status=status))


def names(text):
    return re.findall(r"^\S.*", text, re.MULTILINE)


def test_the_chain_leads_to_main_through_a_circle(built):
    assert why(built, "Stack<int, 8>::pop", "app", "libx.a", "main.o").splitlines() == [
        "Stack<int, 8>::pop()",
        "  defined in   libx.a(instances.o), N bytes",
        "  linked into  app, N bytes",
        "  needed by    libx.a(middle.o)",
        "                 <- libx.a(top.o) needs middle()",
        "                 <- main.o needs top()",
    ]


def test_an_implicit_instance_is_explained_by_its_definer(built):
    assert why(built, "least", "main.o", "libx.a").splitlines() == [
        "least<int>(const int*, int)",
        "  defined in   libx.a(middle.o), N bytes",
        "                 <- libx.a(top.o) needs middle()",
        "                 <- main.o needs top()",
        "  needed by    no other file",
    ]


def test_a_missing_instance(built):
    assert why(built, "::push(const std::string&)", "libx.a").splitlines() == [
        PUSH,
        "  defined in   none of these files",
        "  needed by    libx.a(spare.o)",
    ]


def test_a_program_and_its_stripped_library(built):
    text = why(built, "Stack<int, 8>::Stack", "dynamic", "libinstances.so")
    assert text.endswith("Stack<int, 8>::Stack()\n  defined in   libinstances.so, N bytes\n  needed by    dynamic\n")


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("Stack< int,8 >::pop", ["Stack<int, 8>::pop()"]),
        ("_ZN5StackIiLi8EE3popEv", ["Stack<int, 8>::pop()"]),
        ("Stack<*>::pop", ["Stack<int*, 2>::pop()", "Stack<int, 8>::pop()"]),
        ("Stack<int*", ["Stack<int*, 2>::pop()"]),
        ("int least<int>(int const*, int)", ["least<int>(const int*, int)"]),
        ("Stack<std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >, 2>::push", [PUSH]),
    ],
)
def test_patterns(built, pattern, expected):
    assert names(why(built, pattern, "libx.a")) == expected


def test_long_answers_are_cut_and_say_so(built):
    assert names(why(built, "--top", "1", "Stack<", "libx.a"))[1].startswith("... and 3 more instances")


def test_no_match_suggests_a_template(built):
    assert "did you mean Stack?" in why(built, "Stakc<int>", "libx.a", status=1)
    assert "no template instance" in why(built, "middle", "libx.a", status=1)


def test_no_match_in_a_known_template_suggests_its_instances(built):
    assert why(built, "Stack<int, 9>::pop", "libx.a", status=1).splitlines()[1] == "  Stack<int, 8>::pop()"


@pytest.mark.parametrize("word", ["int", "allocator", "string", "iterator", "list"])
def test_a_word_is_found_whether_or_not_the_symbol_spells_it(project, word):
    source = """
        #include <list>
        #include <string>
        struct internal_base; struct allocator; struct string; struct iterator;
        template <class... T> void f() {}
        template void f<internal_base, allocator, string, iterator, std::list<char>>();
        template void f<int, std::allocator<char>, std::string, std::list<char>::iterator>();
    """
    project.write({"a.cpp": source}).run("g++", "-c", "a.cpp")
    assert len(names(why(project, word, "a.o"))) == 2


@pytest.mark.parametrize("pattern", ["Image<short, 2>", "Image<short, 2u>", "Image<*, 2UL>::fill"])
def test_the_suffix_of_an_integer_does_not_matter(project, pattern):
    source = """
        template <class T, auto N> struct Image { void fill() {} };
        template struct Image<short, 2u>;
        template struct Image<short, 2ul>;
        template struct Image<short, 22u>;
    """
    project.write({"a.cpp": source}).run("g++", "-std=c++17", "-c", "a.cpp")
    assert sorted(names(why(project, pattern, "a.o"))) == ["Image<short, 2u>::fill()", "Image<short, 2ul>::fill()"]
