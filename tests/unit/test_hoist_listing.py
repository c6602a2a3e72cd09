"""The text of a list of hoisted instances."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scons_inst.errors import InstError
from scons_inst.features.hoist import listing
from scons_inst.features.hoist.listing import Section
from scons_inst.names.typenames import spaced

TYPES = st.recursive(
    st.sampled_from(["int", "const char*", "library::detail::Element", "other::library::detail::Element"]),
    lambda inner: st.builds(
        "{}<{}>".format,
        st.sampled_from(["library::Container", "other::library::Container", "std::vector"]),
        st.lists(inner, min_size=1, max_size=3).map(", ".join),
    ),
    max_leaves=8,
)
FORMS = ["{0} {1}::get({0}) const", "bool operator< <{0}>(const {1}&)", "{1}::Inner<{0}>* {1}::operator->()"]


@given(st.lists(TYPES, min_size=1, max_size=4))
def test_what_is_written_reads_back(types):
    lines = [spaced(form.format(first, second)) for first in types for second in types for form in FORMS]
    sections = [Section(build, ["my src/a.cpp"], ["#define N 1", "#include <x>"], lines) for build in ("a", "b c")]
    data = listing.text_of(sections).encode()
    assert listing.is_ours(data)
    assert listing.parse(data, "list") == sections
    assert listing.parse(b"\xef\xbb\xbf" + data.replace(b"\n", b"\t\r\n"), "list") == sections


def test_a_long_type_is_written_once():
    long = "library::Container<std::vector<library::detail::Element>, library::Policy>"
    text = listing.text_of([Section("unoptimised", declarations=[f"int {long}::{name}()" for name in "abc"])])
    assert text.count(long) == 1
    assert "extern template int $Container::b();" in text


@pytest.mark.parametrize("line", ["template int f<int>();", "extern template int f<int>(); int x;", "======="])
def test_a_malformed_line_is_named(line):
    with pytest.raises(InstError, match=r"^list:3: cannot read"):
        listing.parse(f"[unoptimised]\nsource a.cpp\n{line}\n".encode(), "list")
