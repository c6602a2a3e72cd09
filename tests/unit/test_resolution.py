"""The modules that a link pulls in."""

from scons_inst.binary.module import Kind, Module, Names
from scons_inst.binary.resolution import pulled_in


def module(defined, undefined=""):
    names = Names(frozenset(defined.split()), frozenset(), frozenset(undefined.split()))
    return Module(f"{defined}.o", None, Kind.OBJECT, [], names)


MAIN, A, B, C, SPARE = (
    module("main", "b a puts"),
    module("a", "c"),
    module("b", "c main"),
    module("c", "a"),
    module("d"),
)


def definers(user, symbol):
    return [each for each in (MAIN, A, B, C, SPARE) if symbol in each.defined]


def test_modules_come_breadth_first_with_the_reference_that_drew_them_in():
    reached = pulled_in([MAIN], definers)
    assert list(reached.items()) == [(MAIN, None), (A, (MAIN, "a")), (B, (MAIN, "b")), (C, (A, "c"))]


def test_a_root_stays_a_root():
    assert pulled_in(iter([A, C, A]), definers) == {A: None, C: None}


def test_the_caller_may_say_what_a_module_needs():
    assert pulled_in([MAIN], definers, lambda user: ["d"]) == {MAIN: None, SPARE: (MAIN, "d")}
