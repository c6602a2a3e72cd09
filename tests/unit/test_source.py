import pytest
from hypothesis import given
from hypothesis import strategies as st

from scons_inst.cxx.edits import edited_functions, names_in_arithmetic
from scons_inst.cxx.outline import Outline
from scons_inst.cxx.source_text import SourceText

DEFINITIONS = {
    "template <class T> T least(T a, T b) { return a < b ? a : b; }": ((), "least"),
    "template <class T, int N> Box<T, N>::Box() : items{}, size(0) {}": (("Box",), "Box"),
    "template <class T> Box<T>::~Box() {}": (("Box",), "~Box"),
    "template <class T> template <class U> typename Box<T>::type Box<T>::as(U) const { return {}; }": (("Box",), "as"),
    "template <class T> bool Box<T>::operator<(const Box<T>&) const { return '}' == '{'; }": (("Box",), "operator<"),
    "template <class T> Box<T>::operator T() const { return T(); }": (("Box",), "operator()cast"),
    "template <class T> int (*Box<T>::pick(bool))(int) { return 0; }": (("Box",), "pick"),
    'template <class T> const char* Box<T>::Inner::name = R"x(};)x";': (("Box", "Inner"), "name"),
}
NOISE = [
    "\n",
    "\r\n",
    "\t",
    "/* } */",
    "// {\n",
    "\n#if 0\n{\n#endif\n",
    "\n#define OPEN \\\n {\n",
    "struct S { int f() { return 1; } };",
]


def defined(text):
    return [(found.qualifier, found.name) for found in Outline(text).template_definitions]


@given(st.lists(st.sampled_from([*DEFINITIONS, *NOISE]), max_size=12))
def test_definitions_are_found_among_anything(pieces):
    assert defined(f"namespace n {{ {' '.join(pieces)} }}") == [DEFINITIONS[p] for p in pieces if p in DEFINITIONS]


@given(
    st.lists(
        st.sampled_from([*"{}()<>[];:,=*&~#\"'\\\n ", "template", "class", "operator", "namespace", "::", "A", "using"])
    )
)
def test_any_text_has_an_outline(pieces):
    outline = Outline(" ".join(pieces))
    assert all(0 <= found.offset <= len(outline.code) for found in outline.declarations)


@pytest.mark.parametrize(
    ("opening", "tests"),
    [
        ("#ifdef A", ("#ifdef A",)),
        ("#ifdef A\n#else", ("#ifdef A", "#else")),
        ("#if A > 1\n#ifndef B", ("#if A > 1", "#ifndef B")),
        ("#if A\n#endif", ()),
    ],
)
def test_conditions_around_an_include(opening, tests):
    outline = Outline(f'{opening}\n#include "x.h"\n')
    assert outline.conditions[outline.includes[0].directive] == tests


CUT = {
    "int f(int n) { return n ? '}' : 2; }": "int f(int n);",
    'extern "C" int g() // note\n{ return 1; }': 'extern "C" int g();',
    "Box::Box() : n{1}, m(2) { go(); }": "",
    "static int unused() { return 1; }": "static int unused();",
    "bool operator<(A a, A b) { return a.n < b.n; }": "bool operator<(A a, A b);",
}
KEPT = [
    "inline int i() { return 1; }",
    "constexpr int c() { return 1; }",
    "auto a() { return 1; }",
    "template <class T> int t() { return 1; }",
    "struct S { int m() { return 1; } };",
    "TEST(Suite, Name) { go(); }",
    "int d() {\n#define X 1\nreturn X; }",
    "int e() try { return 1; } catch (...) { return 2; }",
    "static int used() { return 1; } int n = used();",
    "int table[] = {1, 2};",
    "/* int h() { */",
]


@given(st.lists(st.sampled_from([*CUT, *KEPT]), max_size=8), st.sampled_from(["\n", "\r\n"]))
def test_a_skeleton_cuts_plain_functions_and_nothing_else(pieces, newline):
    text = SourceText(f"namespace n {{{newline}{newline.join(pieces)}{newline}}}")
    expected = "\n".join(CUT.get(piece, piece) for piece in pieces)
    assert text.skeleton.text == f"namespace n {{\n{expected}\n}}\n"
    assert text.skeleton_with_lines.text.split() == text.skeleton.text.split()
    assert text.skeleton_with_lines.text.count("\n") == text.text.count("\n")


@given(st.lists(st.sampled_from([*"{}();#\"'\\\n /*", "int f", "static", "include", "R", "::"])))
def test_any_text_has_a_skeleton(pieces):
    text = SourceText("".join(pieces))
    assert len(text.code) == len(text.text)
    assert len(text.skeleton.includes) <= len(text.includes)


@pytest.mark.parametrize("text", ["static void (*hook)(Event*) = 0;", "typedef int (Box::*hook)(Event);"])
def test_a_pointer_to_a_function_has_its_own_name(text):
    assert [found.name for found in Outline(text).declarations] == ["hook"]


@pytest.mark.parametrize(
    ("old", "new", "names"),
    [
        ("run(a);", "int n = 3; (void)n; run(a);", {"n"}),
        ("long n = 0x1F; run(a);", "run(a); // later", {"n"}),
        ("run(a);", "int n = a; run(a);", None),
        ("run(Pair{1}, 2);", "run(Pair{1}, 2.5);", None),
        ('run("a");', "run('a');", None),
        ("run(a);", "int n = *this; run(a);", None),
        ("short n; run(n);", "long n; run(n);", None),
    ],
)
def test_an_edit_is_mere_arithmetic_only_if_nothing_else_sees_it(old, new, names):
    before, after = (SourceText(f"void f(int a) {{\n{body}\n}}") for body in (old, new))
    assert names_in_arithmetic(before, after) == names


@given(st.lists(st.sampled_from(["int n = 1;", "run(a);", "if (a) { stop(); }", "// x\n", 'say("};");']), max_size=6))
def test_only_the_edited_function_is_named(statements):
    def source(body):
        return SourceText(f"void f() {{ g(); }}\nvoid g() {{ {body} }}\nvoid h() {{}}")

    old, new = source(""), source(" ".join(statements))
    assert old.without_bodies == new.without_bodies
    assert edited_functions(old, new) == ({"g"} if statements else set())
