"""Reading, respelling and extending `templates` files."""

import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scons_inst.aips.additions import NewEntry, with_entries
from scons_inst.aips.duplicates import duplicates
from scons_inst.aips.entries import CODE, Kind
from scons_inst.aips.lines import LARGEST_FILE, Malformed
from scons_inst.aips.reader import read
from scons_inst.aips.reident import reident
from scons_inst.aips.sources import source_text, without_marks
from scons_inst.aips.tokens import canonical
from scons_inst.errors import InstError

SAMPLE = b"""\
# Boxes
1000 lib/Box.tcc lib/Item.h template class Box<Item>
     = vector \\
       "my lib/Other.h"
     template <class T> class Lid
     template <> class Label
     typedef Box<Label *> Labels  // short
     #ifdef WIDE
       template class Box<long>
     #else
       template void pack(Box<int> &, \\
                          Lid<int> const &)
     #endif
     #namespace
     AIPS_VECTOR_AUX_TEMPLATES(shop::Item)
"""
SAMPLE_SOURCE = """\
#include <lib/Box.tcc>
#include <lib/Item.h>
#include <vector>
#include <my lib/Other.h>

namespace shop {
template class Box<Item>;
template <class T> class Lid;
class Label;
typedef Box<Label *> Labels;
#ifdef WIDE
template class Box<long>;
#else
template void pack(Box<int> &, Lid<int> const &);
#endif
}

AIPS_VECTOR_AUX_TEMPLATES(shop::Item);
"""
SAVED_OTHERWISE = {
    "clean": SAMPLE,
    "crlf": SAMPLE.replace(b"\n", b"\r\n"),
    "cr": SAMPLE.replace(b"\n", b"\r"),
    "bom": codecs.BOM_UTF8 + SAMPLE,
    "tabs": SAMPLE.replace(b" ", b"\t").replace(b"my\t", b"my "),
    "latin-1": SAMPLE.replace(b"Boxes", b"Bo\xeetes \x85\x0c 1"),
    "semicolons": SAMPLE.replace(b">\n", b">;\n").replace(b")\n", b") ;\n").replace(b"Labels ", b"Labels;"),
    "no final newline": SAMPLE.rstrip(),
    "trailing spaces": SAMPLE.replace(b"\n", b" \n"),
}


def faults_of(data):
    with pytest.raises(Malformed) as caught:
        read(data, "templates")
    return caught.value.faults


def reidented(data):
    return reident(read(data, "templates", repeats_allowed=True))[0]


@pytest.mark.parametrize("form", SAVED_OTHERWISE)
@pytest.mark.parametrize("line_directives", [False, True])
def test_every_way_of_saving_gives_the_same_source(form, line_directives):
    def source(data):
        (entry,) = read(data, "templates").entries
        return source_text(entry, "templates", "../templates", "shop", line_directives=line_directives)

    assert source(SAVED_OTHERWISE[form]) == source(SAMPLE)
    assert without_marks(source(SAMPLE)).decode() == SAMPLE_SOURCE


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("100 Box.cc", "four digits"),
        ("10000 Box.cc", "four digits"),
        ("1010", "no implementation file"),
        ("1010 template class Box<int>", "no implementation file"),
        ("1010 Box", "no suffix"),
        ("1010 Box.cc class Box<int>", "not a file name"),
        ("1000 other/Box.h", "repeated for Box (first at line 1)"),
        ("=", "no header"),
        ("= <vector>", "not a file name"),
        ("tempalte class Box<int>", "is not an entry"),
        ("template class", "names nothing"),
        ("template class Box<int", "'<' is not closed"),
        ("template class Box<int>>", "closes nothing"),
        ("template void f(int", "'(' is not closed"),
        ("template void f(int) /* why", "'/*' is not closed"),
        ("template class Box<int>; template class Box<char>", "one declaration a line"),
        ("template void f(int, \\", "ends in a backslash"),
        ("#ifdef A", "no #endif"),
        ("#else", "no #if"),
        ("#endif", "no #if"),
        ("#namespace a b", "not the name of a namespace"),
        ("\0", "NUL"),
    ],
)
def test_a_fault_has_its_line_and_cause(line, cause):
    (fault,) = faults_of(f"1000 Box.cc\n{line}\n".encode())
    assert fault.startswith("templates:2: ") and cause in fault


def test_all_faults_are_reported_in_order():
    data = b"template class A<int>\n1000 A.cc\n#if X\n#else\n#else\n1010 A.cc\n#endif\n#if\n#endif\n"
    assert [fault.split(":")[1] for fault in faults_of(data)] == ["1", "3", "5", "7", "8"]


def test_input_past_the_limits_is_refused():
    assert "larger than 16 MiB" in faults_of(b"#" * (LARGEST_FILE + 1))[0]
    assert "nest more than 63" in faults_of(b"1000 A.cc\n" + b"#if A\n" * 100 + b"#endif\n" * 100)[0]


@pytest.mark.parametrize(
    ("written", "spelt"),
    [
        ("template class A< B<int>>", "template class A<B<int> >"),
        ("template void f(A<int>const&,char**)", "template void f(A<int> const &, char **)"),
        ("template S&operator << <int>(S&,A<int>)", "template S & operator<< <int>(S &, A<int>)"),
        ("template bool operator < <int>(A<int>)", "template bool operator< <int>(A<int>)"),
        ("template bool A<int>::operator > (int)const", "template bool A<int>::operator>(int) const"),
        ("template int A<int>::operator ( ) (int)&&", "template int A<int>::operator()(int) &&"),
        ("template class A<(8>>1),-1>", "template class A<(8 >> 1), -1>"),
        ("template class A< ::B,' ','>',L'#'>", "template class A< ::B, ' ', '>', L'#'>"),
        ("template A<int>::~A()", "template A<int>::~A()"),
        ("template decltype(A<int>::v) A<int>::v", "template decltype(A<int>::v) A<int>::v"),
    ],
)
def test_canonical_spelling(written, spelt):
    assert canonical(written) == spelt == canonical(spelt)


def test_reident_sorts_numbers_and_keeps_comments_with_their_entries():
    before = b"""\
# The heading

# About Ring
1000 Ring.cc template class Ring< Box<int>>;  // why
     # Belongs above
#    template class Ring<char>
# New
0000 Box.cc
template class Box<char>
1000 Box.cc
template class Box<int>
1000 Box.h
#ifdef A
template class Box<long>
#endif
# The end
"""
    after = b"""\
# The heading

1000 Box.cc
     template class Box<int>
# New
1010 Box.cc
     template class Box<char>
1020 Box.h
     #ifdef A
       template class Box<long>
     #endif
# About Ring
1000 Ring.cc
     template class Ring<Box<int> > // why
     # Belongs above
#    template class Ring<char>
# The end
"""
    assert reidented(before) == after == reidented(after)
    assert reidented(before.replace(b"\n", b"\r\n")) == after.replace(b"\n", b"\r\n")


def test_duplicates_differ_only_in_spelling():
    one = b"""\
1000 A.cc
     template <class T> class Lid
     template void f(const A<B<unsigned>>&)
     #if X
       template class A<int>
     #else
       template class A<int>
     #endif
     typedef int It
     template class A<It>
     template class A<unsigned int>
"""
    other = b"""\
1000 A.cc
     template <class T> class Lid
     typedef char It
     template class A<It>
     template class A<unsignedint>
     #namespace elsewhere
     template class A<unsigned int>
     #namespace
     template  void ns::f ( ns::A< ns::B<unsigned int> > const & );
"""
    groups = duplicates([read(one, "one"), read(other, "other")], "ns")
    assert [[(place.path, place.line.number) for place in group] for group in groups] == [[("one", 3), ("other", 9)]]


def test_additions_take_free_identifiers_then_those_between():
    tens = "".join(f"{number} a/Box.h\n" for number in range(1000, 9990, 10)).encode()
    new = NewEntry("b/Box.tcc", (), ("template class Box<int>",))
    assert [entry.identifier for entry in read(with_entries(tens, "t", [new, new]), "t").entries[-2:]] == [9990, 1001]


@pytest.mark.parametrize("header", ["a>b.h", 'a" "b.h', "a\n1010 b.h"])
def test_a_name_that_cannot_be_included_is_refused(header):
    with pytest.raises(InstError, match="cannot add an entry"):
        with_entries(b"", "templates", [NewEntry("Box.cc", (header,), ("template class Box<int>",))])


TYPES = st.recursive(
    st.sampled_from(["int", "unsigned long", "ns::Item", "char const*", "decltype(ns::v<int>().f())", "A<'#', -1>"]),
    lambda inner: st.lists(inner, min_size=1, max_size=3).map(lambda items: f"ns::Box<{', '.join(items)}>"),
    max_leaves=5,
)
NAMES = st.sampled_from(["f", "operator<", "operator>>", "operator()", "operator[]", "operator->", "operator,"])
DECLARATIONS = st.builds("template {} ns::Box<{}>::{}({}&) const".format, TYPES, TYPES, NAMES, TYPES)
FILES = st.builds(
    "{}{}".format,
    st.sampled_from(["Box", "a/Box", "../b c/Ring", "template/x", "#é", "(old);", "Box.qo"]),
    st.sampled_from([".cc", ".h", ".tcc", ".tpp", ".c++"]),
)
NEW_ENTRIES = st.builds(
    NewEntry, FILES, st.lists(FILES, max_size=3).map(tuple), st.lists(DECLARATIONS, max_size=3).map(tuple)
)


@given(st.sampled_from([b"", codecs.BOM_UTF8, *SAVED_OTHERWISE.values()]), st.lists(NEW_ENTRIES, max_size=4))
def test_entries_are_read_back_as_written_and_survive_reident(old, new):
    def contents(data):
        return [
            (
                [file for line in entry.lines for file in line.files],
                [(line.namespace, "".join(line.text.split())) for line in entry.lines if line.kind in CODE],
            )
            for entry in read(data, "templates").entries
        ]

    data = with_entries(old, "templates", new)
    assert data.startswith(old)
    assert contents(data) == contents(old) + [
        ([each.implementation, *each.headers], [("", "".join(text.split())) for text in each.declarations])
        for each in new
    ]
    if b"\r\n" in old:
        assert data.count(b"\n") == data.count(b"\r\n")
    tidy = reidented(data)
    assert sorted(contents(tidy), key=repr) == sorted(contents(data), key=repr)
    assert reidented(tidy) == tidy


def test_a_comment_that_starts_like_a_directive_is_a_comment():
    (entry,) = read(b"1000 A.cc\n# if need be\n#iffy\n#elsewhere\n#namespaces\n", "templates").entries
    assert {line.kind for line in entry.lines[1:]} == {Kind.COMMENT}
