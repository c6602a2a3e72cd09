"""`scons-inst report`, against nm, readelf and the linker."""

import fcntl
import json
import os
import pty
import re
import struct
import subprocess
import termios
from collections import Counter
from html.parser import HTMLParser

import pytest
from project import Project

from scons_inst.binary.reader import read_modules
from scons_inst.report.names import UNREADABLE, name_of, template_in_tree, template_of
from scons_inst.report.table import report_text

# Every name that contains "Box" or "twice" is an instance, and no other is.
SOURCES = {
    "box.h": """
        template <class T> struct Box {
            Box() : value(1) { ++made; }
            virtual ~Box() {}
            T get() const { static T calls; return value + ++calls; }
            T value;
            static int made;
        };
        template <class T> int Box<T>::made = 1;
        template <class T> T twice(T x) { return x + x; }
        inline int plain() { return 4; }
    """,
    "a.cpp": '#include "box.h"\nint a() { return Box<int>().get() + twice(2) + plain(); }',
    "b.cpp": '#include "box.h"\nint b() { return Box<int>().get() + Box<long>().get() + plain(); }',
    "main.cpp": '#include "box.h"\nint a(), b();\nint main() { return Box<int>().get() + twice(a()) + b(); }',
}
OBJECTS = ["a.o", "b.o", "main.o"]


def compiled(project, compiler="g++"):
    project.write(SOURCES).run(*compiler.split(), "-fPIC", "-c", "a.cpp", "b.cpp", "main.cpp")
    return project


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = compiled(Project(tmp_path_factory.mktemp("report")))
    project.run("g++", *OBJECTS, "-o", "app")
    project.run("g++", "-shared", "a.o", "b.o", "-o", "libab.so")
    project.run("strip", "libab.so", "-o", "libstripped.so")
    project.run("ar", "rcs", "libab.a", "a.o", "b.o")
    return project


def report(project, *arguments):
    return json.loads(project.run("scons-inst", "report", "--json", *arguments))


def by_name(document):
    return {instance["name"]: instance for instance in document["instances"]}


def bodies(project, file):
    """The size of each instance by readelf, with aliases as one."""
    listing = project.run("readelf", "-sW", file).partition("'.symtab'")[2]
    rows = re.findall(r": (\w+) +(\d+) (?:FUNC|OBJECT) +\w+ +\w+ +(\d+) \S*(?:Box|twice)", listing)
    return [int(size) for _, size, _ in set(rows)]


@pytest.mark.parametrize("compiler", ["g++", "g++ -O2 -fno-inline", "clang++-16", "arm-linux-gnueabihf-g++"])
def test_counts_and_sizes_agree_with_nm_readelf_and_the_linker(project, compiler):
    document = report(compiled(project, compiler), *OBJECTS)
    listing = project.run("nm", "-APS", "-td", "--defined-only", *OBJECTS)
    expected = re.findall(r"^(\S+): (\S*(?:Box|twice)\S*) [^n] \d+ (\d+)", listing, re.MULTILINE)
    reported = [
        (place["file"], symbol, str(place["bytes"]))
        for instance in document["instances"]
        for symbol in instance["symbols"]
        for place in instance["places"]
    ]
    assert Counter(reported) == Counter(expected)

    sizes = [size for file in OBJECTS for size in bodies(project, file)]
    totals = document["totals"]
    assert (totals["copies"], totals["bytes"]) == (len(sizes), sum(sizes))
    assert {template["name"] for template in document["templates"]} == {"Box", "twice"}
    assert sum(template["discarded"] for template in document["templates"]) == totals["discarded"] > 0

    project.run(compiler.split()[0], *OBJECTS, "-o", "app")
    assert totals["bytes"] - totals["discarded"] == sum(bodies(project, "app"))


def test_aliases_count_once_and_the_largest_come_first(built):
    document = report(built, *OBJECTS)
    constructor = by_name(document)["Box<int>::Box()"]
    assert constructor["symbols"] == ["_ZN3BoxIiEC1Ev", "_ZN3BoxIiEC2Ev"]
    assert (constructor["copies"], constructor["discarded"]) == (3, 2 * constructor["each"])
    assert {"Box<int>::~Box() [deleting]", "vtable for Box<int>", "Box<int>::get() const::calls"} < {*by_name(document)}
    for order in ("discarded", "bytes", "copies"):
        values = [instance[order] for instance in report(built, "--sort", order, *OBJECTS)["instances"]]
        assert values == sorted(values, reverse=True)


@pytest.mark.parametrize("more", [["app"], ["libab.so", "app"], ["libab.a"], ["./a.o"], ["."]])
def test_what_was_made_from_the_objects_is_not_counted_again(built, more):
    assert report(built, *more, *OBJECTS)["totals"] == report(built, *OBJECTS)["totals"]


def test_linked_files_alone_discard_nothing(built):
    document = report(built, "app", "libab.so")
    assert document["totals"]["discarded"] == 0
    assert document["totals"]["bytes"] == sum(bodies(built, "app") + bodies(built, "libab.so"))
    assert by_name(report(built, "app", "a.o"))["twice<int>(int)"]["linked_into"] == ["app"]
    assert "libstripped.so: stripped" in built.run("scons-inst", "report", "libstripped.so")


def test_equal_objects_from_two_folders_are_two_copies(built, project):
    project.write(dict.fromkeys(["x/a.o", "y/a.o"], (built / "a.o").read_bytes()))
    assert {instance["copies"] for instance in report(project, "x", "y")["instances"]} == {2}


def test_a_specialization_wins_and_file_local_instances_stay(project):
    use = "template <class T> int f(T) { return 1; }\nnamespace { struct Own {}; }\n"
    project.write(
        {
            "a.cpp": use + "int a() { return f(1) + f(Own()); }",
            "b.cpp": use + "template <> int f(int x) { return x * x + 7; }\nint b() { return f(Own()); }",
        }
    ).run("g++", "-c", "a.cpp", "b.cpp")
    instances = by_name(report(project, "a.o", "b.o"))
    assert [place["discarded"] for place in instances.pop("f<int>(int)")["places"]] == [True, False]
    assert [(local["copies"], local["discarded"]) for local in instances.values()] == [(2, 0)]


@pytest.mark.parametrize("compiler", ["g++ -flto", "clang++-16 -flto"])
def test_lto_objects_give_copies_and_admit_to_no_sizes(project, compiler):
    document = report(compiled(project, compiler), *OBJECTS)
    assert by_name(document)["Box<int>::Box()"]["copies"] == 3
    assert "sizes are unknown" in document["notes"][0]


@pytest.mark.parametrize("compiler", ["g++", "clang++-16 -stdlib=libc++"])
def test_names_read_as_people_write_them(project, compiler):
    source = """
        #include <map>
        #include <string>
        #include <vector>
        struct Base {};
        template <class T> struct Box : virtual Base { Box() {} void put(const T&, char const*) {} };
        template struct Box<std::map<int, std::string>>;
        template <class T> bool operator<(Box<T>&, int) { return true; }
        template bool operator< <int>(Box<int>&, int);
        struct Plain { operator std::vector<int>*(); };
        Plain::operator std::vector<int>*() { return 0; }
        int plain(std::vector<int>*) { static int calls; return ++calls; }
    """
    project.write({"a.cpp": source}).run(*compiler.split(), "-c", "a.cpp")
    document = report(project, "a.o")
    assert {template["name"] for template in document["templates"]} == {"Box", "operator<"}
    assert set(by_name(document)) >= {
        "Box<std::map<int, std::string>>::put(const std::map<int, std::string>&, const char*)",
        "Box<std::map<int, std::string>>::Box() [base]",
        "Box<std::map<int, std::string>>::Box() [complete]",
    }


def test_the_quick_reading_of_a_symbol_agrees_with_the_demangler(project):
    library = project.run("g++", "-print-file-name=libstdc++.a").strip()
    symbols = {s.name for module in read_modules(library) for s in module.symbols if s.name.startswith("_Z")}
    readable = [symbol for symbol in symbols if name_of(symbol) != symbol]
    assert len(readable) > 5000
    assert [symbol for symbol in readable if template_of(symbol) != template_in_tree(symbol)] == []


def test_names_too_large_or_unreadable_are_counted(project):
    doublings = "".join(f"typedef Pair<T{n}, T{n}> T{n + 1};\n" for n in range(20))
    source = f"""
        template <class A, class B> struct Pair;
        typedef int T0;
        {doublings}
        namespace ns {{ template <class T> void huge() {{}} }}
        template void ns::huge<T20>();
        int odd asm("_ZNQ9IE") = 1;
    """
    project.write({"a.cpp": source}).run("g++", "-c", "a.cpp")
    instances = report(project, "a.o")["instances"]
    assert {instance["template"] for instance in instances} == {"ns::huge", UNREADABLE}
    assert all(instance["name"] == instance["symbols"][0] and instance["bytes"] for instance in instances)


def test_the_table_shows_the_same_numbers(built):
    text = built.run("scons-inst", "report", *OBJECTS)
    get = by_name(report(built, *OBJECTS))["Box<int>::get() const"]
    assert re.search(rf"\n *{get['discarded']} +{get['bytes']} +3 +{get['each']}  Box<int>::get\(\) const\n", text)
    assert report_text([built / name for name in OBJECTS]) == text
    assert "... and 1 more template\n" in built.run("scons-inst", "report", "--top", "1", *OBJECTS)
    assert report_text([]) == "No template instances in 0 objects.\n"


def test_a_terminal_gets_progress_and_names_that_fit(project):
    project.write({"a.cpp": "#include <map>\nint f(std::map<long, std::map<int, int>>& m) { return m[1][2]; }"})
    project.run("g++", "-c", "a.cpp")
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 90, 0, 0))
    environment = {name: value for name, value in os.environ.items() if name != "COLUMNS"}
    command = ["scons-inst", "report", "--top", "5", project / "a.o"]
    subprocess.run(command, stdout=theirs, stderr=theirs, env=environment, check=True)
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as screen, pytest.raises(OSError):
        while True:
            shown += screen.read(4096)
    counting, _, table = shown.decode().rpartition("\x1b[K")
    assert "reading files 0/1" in counting
    assert "std::_Rb_tree<...>::" in table
    assert max(map(len, table.splitlines())) <= 90


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.data = [], None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        if self.data is None and self.tags and self.tags[-1][1].get("id") == "data":
            self.data = json.loads(text)


def test_the_page_stands_alone_and_keeps_names_as_text(built, project):
    name = "</script><img src=x>'\"&\x1b\udcff.so"
    project.write({f"x{name}": (built / "libstripped.so").read_bytes()})
    files = [f"x{name}", built / "main.o"]
    assert project.run("scons-inst", "report", "--html", "out/page.html", *files) == ""
    text = (project / "out/page.html").read_text()
    page = Page(text)
    assert [tag for tag, _ in page.tags].count("script") == 2
    assert not [tag for tag, attributes in page.tags if {"src", "href"} & set(attributes)]
    assert not re.search(r"https?:|url\(|@import", text)
    assert "x</script><img src=x>'\"&\\x1b\\udcff.so" in page.data["files"]
    copies = [copy for _, instances in page.data["templates"] for _, copies, _ in instances for copy in copies]
    assert sum(size for _, size, _ in copies) == report(project, *files)["totals"]["bytes"]
    assert project.run("scons-inst", "report", *files, "--html") == text
    assert "\x1b" not in project.run("scons-inst", "report", *files)


def test_the_page_never_replaces_an_object(built):
    before = (built / "a.o").read_bytes()
    assert "a.o exists and is not a page" in built.run("scons-inst", "report", "--html", *OBJECTS, status=1)
    assert (built / "a.o").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--help"], 0, "examples:"),
        (["absent.o"], 1, "absent.o: No such file"),
        (["notes.txt"], 1, "notes.txt is not an object"),
        (["cut.o"], 1, "cut.o is truncated"),
        (["docs"], 1, "docs holds no objects"),
        ([], 2, "FILE"),
        (["--top", "-1", "cut.o"], 2, "not a number"),
    ],
)
def test_exit_status_and_messages(project, arguments, status, message):
    project.write({"notes.txt": "text", "cut.o": b"\x7fELF\2\1", "docs/readme": ""})
    assert message in project.run("scons-inst", "report", *arguments, status=status)
