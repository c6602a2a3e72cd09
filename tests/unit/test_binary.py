"""The symbol readers, against what binutils say of the same files."""

import contextlib
import re
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st
from project import Project

from scons_inst.binary import script
from scons_inst.binary.module import DATA, FUNCTION, GLOBAL, LOCAL, THREAD_DATA, UNIQUE, WEAK, Kind
from scons_inst.binary.reader import read_modules
from scons_inst.errors import BadInput

SOURCE = """
    template <class T> struct Box {
        Box() : value() {}
        virtual ~Box() {}
        T get() const;
        T value;
        static int count;
    };
    template <class T> int Box<T>::count = 3;
    template struct Box<int>;
    thread_local int depth = 1;
    extern int optional() __attribute__((weak));
    __attribute__((visibility("hidden"))) int inner() { return depth; }
    static int helper(Box<long>& box) { return box.get() + optional(); }
    int outer(Box<long>& box) { return helper(box) + inner(); }
"""
LONG_NAME = "a member with a rather long name.o"
COMMANDS = [
    "g++ -fPIC -c box.cpp -o gcc.o",
    "clang++-16 -c box.cpp -o clang.o",
    "arm-linux-gnueabihf-g++ -c box.cpp -o arm.o",
    "clang++-16 --target=powerpc-linux-gnu -c box.cpp -o big-endian.o",
    "g++ -flto -c box.cpp -o gcc-lto.o",
    "clang++-16 -flto -c box.cpp -o clang-lto.o",
    "clang++-16 -flto=thin -c box.cpp -o clang-thin-lto.o",
    "g++ -shared gcc.o -o libbox.so -Wl,-soname,libbox.so.1,-rpath,$ORIGIN/lib:/opt/box",
    "arm-linux-gnueabihf-g++ -fPIC -shared box.cpp -o libarm.so",
    "strip libbox.so -o libstripped.so",
    "g++ main.cpp -pie -fPIE -o my.software/pie",
    "g++ main.cpp -no-pie -o fixed",
]
LTO = ["gcc-lto.o", "clang-lto.o", "clang-thin-lto.o"]
BINDINGS = {"LOCAL": LOCAL, "GLOBAL": GLOBAL, "WEAK": WEAK, "UNIQUE": UNIQUE}
TYPES = {"NOTYPE": 0, "OBJECT": DATA, "FUNC": FUNCTION, "TLS": THREAD_DATA}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("binary"))
    project.write({"box.cpp": SOURCE, "main.cpp": "int main() {}", "my.software/empty": "", "thin/empty": ""})
    for command in COMMANDS:
        project.run(*command.split())
    project.write({LONG_NAME: (project / "clang.o").read_bytes()})
    project.run("ar", "rcs", "libbox.a", "gcc.o", LONG_NAME)
    project.run("llvm-ar-16", "rcs", "--format=bsd", "libbsd.a", "gcc.o", LONG_NAME)
    project.run("ar", "rcsT", "thin/libthin.a", "gcc.o", LONG_NAME)
    project.run("ar", "rcsT", "thin/libnested.a", "libbox.a")
    without_sections = bytearray((project / "libbox.so").read_bytes())
    struct.pack_into("<Q", without_sections, 0x28, 0)
    struct.pack_into("<HH", without_sections, 0x3C, 0, 0)
    return project.write({"libbare.so": bytes(without_sections)})


def read(project, name, **options):
    (module,) = read_modules(str(project / name), **options)
    return module


def nm(project, *arguments):
    return {line.split()[0].partition("@")[0] for line in project.run("nm", "-P", *arguments).splitlines()}


@pytest.mark.parametrize("name", ["gcc.o", "clang.o", "arm.o", "big-endian.o", "libarm.so", "libstripped.so"])
def test_symbols_are_those_of_readelf(built, name):
    listing = built.run("readelf", "-W", "--dyn-syms" if name.endswith(".so") else "--syms", name)
    rows = re.findall(r"^ *\d+: (\w+) +(\d+) (\w+) +(\w+) +(\w+) +(\w+) ([^@\s]+)", listing, re.MULTILINE)
    expected = [
        (
            symbol,
            BINDINGS[binding],
            TYPES[kind],
            seen == "HIDDEN",
            int(index.replace("UND", "0")),
            int(at, 16),
            int(size),
        )
        for at, size, kind, binding, seen, index, symbol in rows
        if kind in TYPES
    ]
    assert len(expected) > 10
    assert [symbol[:7] for symbol in read(built, name).symbols] == expected


@pytest.mark.parametrize("name", ["gcc.o", "arm.o", "big-endian.o"])
def test_groups_are_those_of_readelf(built, name):
    expected = {}
    for block in built.run("readelf", "-W", "--section-groups", name).split("COMDAT group section")[1:]:
        signature = re.search(r"\[(\w+)\] contains", block)[1]
        expected.update(dict.fromkeys(map(int, re.findall(r"^ +\[ *(\d+)\]   ", block, re.MULTILINE)), signature))
    assert expected
    assert read(built, name, everything=True).groups == expected


@pytest.mark.parametrize("name", LTO)
def test_an_lto_object_shows_what_the_plain_one_does(built, name):
    module, plain = read(built, name), name.partition("-")[0] + ".o"
    assert module.is_lto
    assert module.defined == nm(built, "--defined-only", "--extern-only", plain) - {"DW.ref.__gxx_personality_v0"}
    assert {"_ZNK3BoxIlE3getEv"} == {symbol for symbol in module.undefined if "Box" in symbol or "optional" in symbol}
    symbols = {symbol.name: symbol for symbol in module.symbols}
    assert (symbols["_Z5innerv"].type, symbols["_Z5innerv"].hidden) == (FUNCTION, True)
    assert (symbols["_ZN3BoxIiE5countE"].type, symbols["_ZN3BoxIiE5countE"].binding) == (DATA, WEAK)


@pytest.mark.parametrize("name", ["libbox.a", "libbsd.a", "thin/libthin.a", "thin/libnested.a"])
def test_an_archive_gives_its_members(built, name):
    members = {module.member: module.symbols for module in read_modules(str(built / name))}
    assert members == {"gcc.o": read(built, "gcc.o").symbols, LONG_NAME: read(built, "clang.o").symbols}


def test_a_thin_archive_names_its_missing_member(built, project):
    project.write({"thin/libthin.a": (built / "thin/libthin.a").read_bytes()})
    with pytest.raises(BadInput, match=r"thin archive.*gcc\.o is missing"):
        read_modules(str(project / "thin/libthin.a"))


@pytest.mark.parametrize("name", ["libbox.so", "libstripped.so", "libbare.so"])
def test_a_shared_library_shows_its_interface_however_it_is_stripped(built, name):
    module = read(built, name)
    assert module.kind is Kind.SHARED
    assert module.is_stripped == (name != "libbox.so")
    assert module.defined == nm(built, "-D", "--defined-only", "libbox.so")
    assert "_ZNK3BoxIlE3getEv" in module.undefined
    needed = re.findall(r"\(NEEDED\).*\[(.*)\]", built.run("readelf", "-d", "libbox.so"))
    assert module.dynamic == ("libbox.so.1", tuple(needed), ("$ORIGIN/lib", "/opt/box"))


def test_programs_are_told_from_libraries(built):
    assert read(built, "my.software/pie").kind is read(built, "fixed").kind is Kind.PROGRAM
    runnable_library = built.run("g++", "-print-file-name=libc.so.6").strip()
    assert read(built, runnable_library).kind is Kind.SHARED


def test_more_sections_than_the_header_can_count(project):
    count = 66_000
    project.write({"many.s": "".join(f'.section .text.f{n},"ax"\n.globl f{n}\nf{n}: .byte 0\n' for n in range(count))})
    project.run("as", "many.s", "-o", "many.o")
    assert len({symbol.section for symbol in read(project, "many.o").symbols if symbol.binding == GLOBAL}) == count


WHOLE_FILES = ["gcc.o", "clang.o", "arm.o", "libbox.so", "fixed", "libbox.a", *LTO]


@pytest.mark.parametrize("name", WHOLE_FILES)
@given(data=st.data())
def test_a_file_cut_at_any_length_is_an_error(built, name, data):
    whole = (built / name).read_bytes()
    # The first eight bytes of an archive are an empty one, and bitcode may end in padding.
    length = data.draw(st.integers(0, len(whole) - 1).filter(lambda length: whole[:length] != b"!<arch>\n"))
    built.write({"cut": whole[:length]})
    with pytest.raises(BadInput, match="truncated or damaged"):
        read_modules(str(built / "cut"), everything=data.draw(st.booleans()))


def test_an_archive_cut_between_members_is_an_error(built):
    whole = (built / "libbox.a").read_bytes()
    built.write({"cut.a": whole[: whole.rindex(b"\x7fELF") - 60]})
    with pytest.raises(BadInput, match="truncated or damaged"):
        read_modules(str(built / "cut.a"))


@pytest.mark.parametrize("name", [*WHOLE_FILES, "libbare.so"])
@given(changes=st.lists(st.tuples(st.integers(-600, 600), st.integers(0, 255)), min_size=1, max_size=8))
def test_damaged_tables_raise_nothing_but_bad_input(built, name, changes):
    data = bytearray((built / name).read_bytes())
    for at, value in changes:
        data[at] = value
    built.write({"damaged": bytes(data)})
    with contextlib.suppress(BadInput):
        for module in read_modules(str(built / "damaged"), everything=True) or ():
            assert module.strong <= module.defined


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--target=x86_64-apple-darwin", "Mach-O"),
        ("--target=arm64-apple-darwin", "Mach-O"),
        ("--target=arm64-apple-darwin -flto", "Mach-O"),
        ("--target=x86_64-pc-windows-msvc", "COFF"),
        ("--target=i686-w64-mingw32", "COFF"),
        ("--target=aarch64-pc-windows-msvc", "COFF"),
        ("--target=x86_64-pc-windows-msvc -flto", "bitcode for x86_64-pc-windows"),
        ("--target=wasm32", "WebAssembly"),
    ],
)
def test_other_formats_are_refused_by_name(project, flags, complaint):
    project.write({"f.cpp": "int f() { return 1; }"})
    project.run("clang++-16", *flags.split(), "-c", "f.cpp")
    project.run("llvm-ar-16", "rcs", "libf.a", "f.o")
    for name in ("f.o", "libf.a"):
        with pytest.raises(BadInput, match=f"{complaint}.*only ELF"):
            read_modules(str(project / name))


def test_a_linker_script_is_no_module_and_names_its_inputs(project):
    text = b'/* INPUT(no) */ OUTPUT_FORMAT(elf64-x86-64)\nGROUP ( a.so.1, "b c.a" AS_NEEDED ( -ld ) ) INPUT(e.o)'
    assert read_modules(str(project.write({"libx.so": text}) / "libx.so")) is None
    assert script.inputs(text) == ["a.so.1", "b c.a", "-ld", "e.o"]
