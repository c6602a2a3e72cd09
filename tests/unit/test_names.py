import pytest
from hypothesis import given
from hypothesis import strategies as st

from scons_inst.names import demangler
from scons_inst.names.instance import Form, parse, template_instance
from scons_inst.names.typenames import declared, tidy
from scons_inst.report.names import name_of, template_of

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


GAP = "_ZN4meas3gapIiEENSt9enable_ifIXsrNS_9is_lengthIT_EE5valueES3_E4typeERKS3_S8_"


def test_a_name_that_the_tree_parser_fails_on_is_read_from_text():
    instance = template_instance(GAP)
    assert (instance.path, instance.signature) == (("meas", "gap"), "meas::gap<int>(int const&, int const&)")
    assert instance.is_nameable
    assert (template_of(GAP), name_of(GAP)) == ("meas::gap", "meas::gap<int>(const int&, const int&)")


@pytest.mark.parametrize(
    "symbol",
    [
        "_ZThn8_N3BoxIiED1Ev",
        "_ZNK3BoxIiEltERKS0_",
        "_ZNK3BoxIiEcvPKcEv",
        "_ZN2ns3BoxIiE4madeE",
        "_ZTV3BoxIiE",
        "_ZTC3BoxIiE0_4Base",
        "_ZN3BoxIiE4nameB5cxx11Ev.cold",
        "_ZGVZN2ns4makeIiEEvvE5count",
        "_ZZN3BoxIiE3getEvENKUlvE_clEv",
        "_ZNSo5flushEv",
        "_ZStltIiEbT_S0_",
        "_ZZ5plain3BoxIiEE5count",
    ],
)
def test_text_gives_what_the_tree_gives(symbol, monkeypatch):
    def summary():
        instance = parse.__wrapped__(symbol)
        return instance.form, instance.path, instance.parameters, instance.is_template, instance.is_nameable

    from_tree = summary()
    monkeypatch.setattr(demangler, "tree", lambda *_: None)
    assert summary() == from_tree


@pytest.mark.parametrize(
    ("symbol", "path"),
    [
        ("_ZN2ns3BoxIQ9EE3getEv", ("ns", "Box")),
        ("_ZN2nsW3mod7größeB3tagIQ9EEvv", ("ns", "größe")),
        ("_ZN2ns3BoxplIQ9EEvv", ("ns", "Box")),
        ("_ZplIQ9EEvv", ("_ZplIQ9EEvv",)),
    ],
)
def test_an_unreadable_instance_is_not_dropped(symbol, path):
    instance = template_instance(symbol)
    assert (instance.path, instance.signature) == (path, symbol)
    assert instance.is_template
    assert not instance.is_nameable
    assert not instance.with_path(("other",)).is_nameable


def test_an_unreadable_plain_name_is_no_instance():
    assert template_instance("_ZN2ns4takeE3BoxIQ9EE") is None


def test_a_name_that_the_tree_parser_misreads_is_read_from_text():
    symbol = (
        "_ZN5boost8functionIFvRKNS_5debug16dbg_startup_infoEEEaSIPS5_EE"
        "NS_10enable_if_IXntsrNS_11is_integralIT_EE5valueERS6_E4typeESB_"
    )
    assert template_instance(symbol).parameters == ("void (*)(boost::debug::dbg_startup_info const&)",)
