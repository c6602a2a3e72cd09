"""Names in a `specializations` file against the symbols that a compiler gives."""

import pytest
from project import Project

from scons_inst.aips import specializations
from scons_inst.aips.lines import Malformed
from scons_inst.binary.reader import read_modules
from scons_inst.names.instance import parse

PRELUDE = """
#include <map>
#include <string>
namespace ns {
template <class T, int N = 1> struct Box {
    Box(); ~Box();
    int size() const;
    void put(T const&); void put(char const*, unsigned long);
    T& at(); T const& at() const;
    bool operator<(Box const&) const;
    int operator()(int);
    operator char const*() const;
    template <class U> U as() const;
    struct Lid { void open(); };
    static int count;
};
template <class T> T least(T const*, int);
template <class T> bool operator<<(Box<T>&, T);
}
using namespace ns;
extern Box<int>& b; extern Box<int> const& c; extern Box<std::string>& s; extern Box<unsigned, 100>& u;
extern Box<std::map<std::string, char const*> >& m;
"""
USES = {
    "make": "new Box<int>",
    "destroy": "b.~Box()",
    "size": "b.size()",
    "put": "b.put(1)",
    "put2": 'b.put("", 1)',
    "at": "b.at()",
    "const_at": "c.at()",
    "less": "(void)(b < b)",
    "call": "b(1)",
    "convert": "(void)(char const*)b",
    "as": "b.as<long>()",
    "open": "Box<int>::Lid().open()",
    "count": "++b.count",
    "string": 's.put("")',
    "unsigned": "u.size()",
    "map": "m.size()",
    "least": "least((int*)0, 1)",
    "least_char": 'least("", 1)',
    "shift": "b << 1",
}
OF_BOX_INT = "make destroy size put put2 at const_at less call convert as open count"


@pytest.fixture(scope="module")
def instances(tmp_path_factory):
    """The instance behind each use, found by its place in the assembly."""
    project = Project(tmp_path_factory.mktemp("uses"))
    body = "".join(f'void use_{name}() {{ {code}; asm("# end of {name}"); }}\n' for name, code in USES.items())
    project.write({"uses.cc": PRELUDE + body})
    project.run("g++", "-S", "uses.cc")
    project.run("g++", "-c", "uses.s")
    wanted = [name for name in read_modules(str(project / "uses.o"))[0].undefined if name.startswith(("_ZN2", "_ZNK2"))]
    assembly, found = (project / "uses.s").read_text(), {}
    for name in USES:
        part, _, assembly = assembly.partition(f"# end of {name}\n")
        (found[name],) = {parse(symbol) for symbol in wanted if symbol in part}
    return found


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("ns::Box<int, 1>", OF_BOX_INT),
        ("template <> class Box< int,1 >;", OF_BOX_INT),
        ("Box", f"{OF_BOX_INT} string unsigned map"),
        ("Box<int, 1>::size", "size"),
        ("Box<int, 1>::size(void)", "size"),
        ("template<> int ::ns::Box<int, 1>::size() const  // by hand", "size"),
        ("Box<int, 1>::put", "put put2"),
        ("Box<int, 1>::put(const int &value)", "put"),
        ("Box<int, 1>::put(const char *const, long unsigned int)", "put2"),
        ("Box<int, 1>::put(double)", ""),
        ("const int &Box<int, 1>::at() const", "const_at"),
        ("Box<int, 1>::Box", "make"),
        ("Box<int, 1>::~Box()", "destroy"),
        ("Box<int, 1>::operator < (const Box<int, 1> &)", "less"),
        ("Box<int, 1>::operator()", "call"),
        ("Box<int, 1>::operator()(int)", "call"),
        ("Box<int, 1>::operator const char *()", "convert"),
        ("Box<int, 1>::as<long int>", "as"),
        ("Box<int, 1>::as", "as"),
        ("Box<int, 1>::as<int>", ""),
        ("Box<int, 1>::Lid", "open"),
        ("int Box<int, 1>::count", "count"),
        ("Box<std::string, 1>", "string"),
        ("Box<unsigned, 100u>::size", "unsigned"),
        ("Box<std::map<std::string, const char*>, 1>", "map"),
        ("least<int>", "least"),
        ("least(const char *, int)", "least_char"),
        ("int least<int>(int const*, int)", "least"),
        ("least", "least least_char"),
        ("operator<< <int>", "shift"),
        ("ns", ""),
    ],
)
def test_what_a_line_names(instances, line, named):
    file = specializations.read(b"\xef\xbb\xbf# \xe9\r\n\r\n\t" + line.encode(), "specializations", "ns")
    lines = {use: file.line_of(instance) for use, instance in instances.items()}
    assert {use: line for use, line in lines.items() if line} == dict.fromkeys(named.split(), 3)


def test_every_faulty_line_is_reported():
    with pytest.raises(Malformed) as caught:
        specializations.read(b"Box<int\nBox<int>\nBox<int>, Box<char>\nf(int) g(int)\nBox<int>::\n", "s")
    assert [fault.split(": ")[0] for fault in caught.value.faults] == ["s:1", "s:3", "s:4", "s:5"]
