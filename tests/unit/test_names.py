import pytest
from hypothesis import given
from hypothesis import strategies as st

from scons_inst.names.instance import Form, template_instance
from scons_inst.names.typenames import declared, tidy

STRING = "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >"


@pytest.mark.parametrize(
    ("symbol", "form", "path", "signature"),
    [
        ("_ZN5StackIcLi100EE4pushEc", Form.FUNCTION, ("Stack", "push"), "Stack<char, 100>::push(char)"),
        ("_Z7findMinIiET_PKS0_i", Form.FUNCTION, ("findMin",), "findMin<int>(int const*, int)"),
        ("_ZThn8_N3BoxIiED1Ev", Form.CONSTRUCTOR, ("Box", "~Box"), "Box<int>::~Box()"),
        ("_ZNK3BoxIiEltERKS0_", Form.FUNCTION, ("Box", "operator<"), "Box<int>::operator<(Box<int> const&) const"),
        ("_ZN2ns3BoxIiE4madeE", Form.VARIABLE, ("ns", "Box", "made"), "ns::Box<int>::made"),
        ("_ZTV3BoxIiE", Form.CLASS_TABLE, ("Box",), "Box<int>"),
    ],
)
def test_a_symbol_is_taken_apart(symbol, form, path, signature):
    instance = template_instance(symbol)
    assert (instance.form, instance.path, instance.signature) == (form, path, signature)


@pytest.mark.parametrize("symbol", ["main", "_Z5plaini", "_Z4takeRK3BoxIiE", "_ZIE"])
def test_a_plain_name_is_no_instance(symbol):
    assert template_instance(symbol) is None


WRAPPERS = [
    ("std::vector<{0}, std::allocator<{0} > >", "std::vector<{0}>"),
    ("std::__1::set<{0}, std::__1::less<{0} >, std::__1::allocator<{0} > >", "std::set<{0}>"),
    ("Box<{0}, 3>", "Box<{0}, 3>"),
    ("Box<{0} const&>", "Box<const {0}&>"),
]


@given(st.sampled_from([("int", "int"), (STRING, "std::string")]), st.lists(st.sampled_from(WRAPPERS), max_size=4))
def test_tidy_writes_types_as_people_do(leaf, wrappers):
    long, short = leaf
    for demangled, written in wrappers:
        long, short = demangled.format(long), written.format(short)
    assert tidy(long) == short == tidy(short)


@pytest.mark.parametrize(
    ("type_text", "expected"),
    [("int", "int f()"), ("int (*)(char)", "int (*f())(char)"), ("Box<int (char)>&", "Box<int (char)>& f()")],
)
def test_a_declarator_goes_where_its_type_wants_it(type_text, expected):
    assert declared(type_text, "f()") == expected
