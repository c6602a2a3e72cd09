import pytest
from hypothesis import given
from hypothesis import strategies as st

from scons_inst.cxx import macros
from scons_inst.cxx.declaration import Kind
from scons_inst.cxx.outline import Outline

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
    assert outline.shape == Outline(" ".join(pieces)).shape


def test_shape_ignores_bodies_but_not_declarations():
    shape = Outline('#include "a.h"\nint f() { return 1; }').shape
    assert Outline('// note\n#include "a.h"\nint f() { return 2; }').shape == shape
    assert Outline('#include "a.h"\nint f(int) { return 1; }').shape != shape


@pytest.mark.parametrize(
    ("opening", "tests"),
    [
        ("#ifdef A", (("A", True),)),
        ("#if !defined(A)", (("A", False),)),
        ("#ifdef A\n#else", (("A", False),)),
        ("#if A > 1\n#ifndef B", (None, ("B", False))),
    ],
)
def test_conditions_around_an_include(opening, tests):
    assert list(Outline(f'{opening}\n#include "x.h"\n').conditions.values()) == [tests]


def test_a_macro_call_declares_what_it_expands_to():
    outline = Outline(
        "#define HEAD(T) template <> struct Traits<T>\n#define SET(T, N) HEAD(T) { int v##N; };\nSET(int, 2)"
    )
    [expansion] = macros.expansions(outline.declarations[0], lambda name: outline.macros.get(name, ()))
    [found] = expansion.declarations
    assert (found.kind, found.name, found.is_specialization) == (Kind.TYPE, "Traits", True)


@pytest.mark.parametrize("text", ["static void (*hook)(Event*) = 0;", "typedef int (Box::*hook)(Event);"])
def test_a_pointer_to_a_function_has_its_own_name(text):
    assert [found.name for found in Outline(text).declarations] == ["hook"]
