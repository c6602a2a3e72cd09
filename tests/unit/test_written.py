"""C++ names as text."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scons_inst.errors import InstError
from scons_inst.features.vendor import names as vendor
from scons_inst.names import written
from scons_inst.names.instance import Form
from scons_inst.names.typenames import declared, spell


@pytest.mark.parametrize(
    ("text", "result", "name", "parameters"),
    [
        ("::ns::Box< int,2 >", "", "ns::Box<int, 2>", None),
        ("static const T* ns::Box<T>::get(unsigned long at, T const &)", "static const T*", "ns::Box<T>::get", ("unsigned long", "T const&")),
        ("template<> int ::f<int>(void)", "template<> int", "f<int>", ()),
        ("Box<::Point>::~ Box()", "", "Box< ::Point>::~Box", ()),
        ("Box<'>', ','>::f(/* ) */)", "", "Box<'>', ','>::f", ()),
        ("Box<(8>>1), -1, 1'000>::count", "", "Box<(8>>1), -1, 1'000>::count", None),
        ("Box<K<int, char>>::f()", "", "Box<K<int, char> >::f", ()),
        ("bool operator< <int>(int, int)", "bool", "operator< <int>", ("int", "int")),
        ("Box<int>::operator new [] (unsigned long)", "", "Box<int>::operator new[]", ("unsigned long",)),
        ("Box<int>::operator int (*)(char)() const", "", "Box<int>::operator int (*)(char)", ()),
        ("int (*pick<int>(char))(long)", "int (*)(long)", "pick<int>", ("char",)),
        ("int Box<int>::* pick<int>()", "int Box<int>::*", "pick<int>", ()),
        ("decltype ({parm#1}+{parm#1}) twice<int>(int)", "decltype ({parm#1}+{parm#1})", "twice<int>", ("int",)),
        ("void (anonymous namespace)::f[abi:cxx11]<int>()", "void", "(anonymous namespace)::f<int>", ()),
        ("Box<int>::template as<long>()", "", "Box<int>::as<long>", ()),
    ],
)  # fmt: skip
def test_a_name_is_taken_apart(text, result, name, parameters):
    found = written.read(text)
    assert (found.result, found.name, found.parameters) == (result, name, parameters)


@pytest.mark.parametrize("text", ["", "int", "Box<int>::", "Box<int>*", "Box<int", "f(int", "A, B", "3", "f<" * 5000])
def test_what_is_no_name_is_refused(text):
    with pytest.raises(ValueError, match=r"missing|not closed|cannot stand|too deeply"):
        written.read(text)


@pytest.mark.parametrize(
    ("text", "signature"),
    [
        ("int ns::Box<T>::each(F) [with F = main()::<lambda()>; T = int]", "ns::Box<...>::each"),
        ("void call(F) requires Small<F> [with F = main()::Local]", "call<...>"),
        ("call<(lambda at it's (a) <dir>/main.cpp:3:5)>", "call<...>"),
        ("Box<(anonymous namespace)::Key>::get", "Box<...>::get"),
        ("int Box<main()::<lambda(int)> >::made", "Box<...>::made"),
        ("T {anonymous}::least(T) [with T = int]", "{anonymous}::least<...>"),
        ("decltype (f()) Box<T>::operator()(F) const [with T = int]", "Box<...>::operator()"),
        ("int (* pick(F))(char) [with F = main()::<lambda()>]", "pick<...>"),
        ("void plain(std::vector<int>)", None),
        ("<", None),
    ],
)
def test_the_instance_in_a_message(text, signature):
    instance = written.instance_in_message(text)
    assert (instance and instance.signature) == signature


@pytest.mark.parametrize(
    ("text", "form", "signature", "has_result"),
    [
        ("extern template class v::Stack<std::pair<int,int>>;", Form.FUNCTION, "v::Stack<std::pair<int, int> >", False),
        ("int v::least<int>(int a, int b = 0)", Form.FUNCTION, "v::least<int>(int, int)", True),
        ("Stack<int>::Stack(Stack<int> &&)", Form.CONSTRUCTOR, "Stack<int>::Stack(Stack<int>&&)", False),
        ("Stack<int>::operator bool() const noexcept", Form.CONVERSION, "Stack<int>::operator bool() const", False),
    ],
)
def test_an_item_to_provide(text, form, signature, has_result):
    item = vendor.read(text)
    assert (item.instance.form, item.instance.signature, item.has_result) == (form, signature, has_result)


IDENTIFIERS = st.sampled_from(["ns", "Box", "K", "größe", "a$b", "operators", "lambda"])
TYPES = st.recursive(
    st.sampled_from(["int", "unsigned long", "ns::Point", "char const*", "void (*)(int, char)", "int (&)[3]"]),
    lambda inner: st.builds("{}<{}, {}>".format, IDENTIFIERS, inner, inner).map(lambda text: text.replace(">>", "> >")),
    max_leaves=4,
)
VALUES = st.sampled_from(["2u", "-1", "'<'", "(char)97", "(1>2)", "&ns::x"])
PARTS = st.lists(st.tuples(IDENTIFIERS, st.lists(TYPES | VALUES, max_size=2)), min_size=1, max_size=3)


@given(TYPES, PARTS, st.lists(TYPES, max_size=3), st.sampled_from(["", " const", " const &&"]))
def test_a_declaration_gives_back_its_pieces(result, parts, parameters, qualifiers):
    name = "::".join(f"{word}<{', '.join(arguments)} >" if arguments else word for word, arguments in parts)
    text = declared(result, f"{name}({', '.join(parameters)}){qualifiers}")
    found = written.read(text)
    instance = written.instance_written(found)
    assert (found.result, found.rest) == (result, "")
    assert instance.path == tuple(word for word, _ in parts)
    assert (instance.parameters, instance.qualifiers) == (tuple(parameters), qualifiers)
    for part, (_, arguments) in zip(found.parts, parts, strict=True):
        assert list(map(spell, getattr(part, "arguments", ()))) == arguments
    assert written.instance_in_message(f"{text} [with T = int]").path == instance.path


PIECES = [
    *"<>()[]{},*&~'\" \n\udce9²",
    "::",
    "f",
    "int",
    "const",
    "operator",
    "template",
    "decltype",
    "lambda(",
    "/*",
    "1",
]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), min_size=10, max_size=10))
def test_any_text_is_read_or_refused(texts):
    for text in texts:
        with contextlib.suppress(InstError):
            assert vendor.read(text).instance.path
        if instance := written.instance_in_message(text):
            assert instance.is_template
        written.tree_of_demangled(text)
