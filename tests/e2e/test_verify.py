"""`scons-inst verify`."""

import os

import pytest

from scons_inst.binary.reader import read_modules

SOURCES = {
    "box.h": "template <class T> struct Box { T get(); static int count; };\n",
    "user.cpp": """
        #include <sstream>
        #include "box.h"
        int from_customer(Box<int>&);
        std::string use(Box<int>& box) {
            std::ostringstream text;
            text << box.get() << from_customer(box);
            return text.str();
        }
    """,
    "small.cpp": '#include "box.h"\nint small(Box<int>& box) { return box.get(); }',
    "int.cpp": '#include "box.h"\ntemplate <class T> T Box<T>::get() { return 1; }\ntemplate int Box<int>::get();',
    "deep.cpp": '#include "box.h"\ntemplate <> int Box<int>::get() { return Box<char>::count; }',
    "unused.cpp": '#include "box.h"\nlong unused(Box<long>& box) { return box.get(); }',
}
GET = "Box<int>::get()"


@pytest.fixture(autouse=True)
def _sources(project, monkeypatch):
    monkeypatch.delenv("CXX", raising=False)
    project.write(SOURCES)


def archive(project, name, *sources, compiler="g++"):
    project.run(*compiler.split(), "-fPIC", "-c", *(f"{source}.cpp" for source in sources))
    project.run("ar", "rcS", name, *(f"{source}.o" for source in sources))


def shared(project, name, *inputs):
    (project / name).parent.mkdir(exist_ok=True)
    project.run("g++", "-shared", "-fPIC", "-s", "-o", name, f"-Wl,-soname,{os.path.basename(name)}", *inputs)


def assert_closed(project, *arguments, **options):
    assert project.run("scons-inst", "verify", *arguments, **options).endswith(" is supplied\n")


def findings(project, *arguments):
    return project.run("scons-inst", "verify", *arguments, status=1).splitlines()


@pytest.mark.parametrize(
    ("compiler", "options"),
    [
        ("g++", []),
        ("g++ -flto", []),
        ("g++ -D_GLIBCXX_USE_CXX11_ABI=0", ["--cxx", "gcc"]),
        ("clang++-16 -flto", ["--cxx", "clang++-16"]),
        ("clang++-16 -stdlib=libc++", ["--cxx", "clang++-16 -stdlib=libc++"]),
        ("clang++-16 -stdlib=libc++", ["--cxx", "clang++-16"]),
        ("arm-linux-gnueabihf-g++", ["--cxx", "arm-linux-gnueabihf-g++"]),
    ],
)
def test_only_the_librarys_own_instances_are_open(project, compiler, options):
    archive(project, "libuser.a", "user", "small", compiler=compiler)
    assert findings(project, *options, "libuser.a") == [
        GET,
        "  needed by  libuser.a(user.o)",
        "  needed by  libuser.a(small.o)",
        "libuser.a needs 1 template instance that nothing supplies",
    ]
    archive(project, "libuser.a", "int", compiler=compiler)
    assert_closed(project, *options, "libuser.a")


def test_a_standard_instance_that_the_standard_library_lacks_is_open(project):
    source = "#include <vector>\nextern template class std::vector<int>;\nvoid f(std::vector<int>& v) { v.reserve(9); }"
    archive(project.write({"vector.cpp": source}), "libv.a", "vector")
    assert findings(project, "libv.a")[0].startswith("std::vector<int>::reserve(unsigned ")


def test_a_foreign_library_needs_its_own_compiler(project):
    archive(project, "libarm.a", "user", "int", compiler="arm-linux-gnueabihf-g++")
    (message,) = findings(project, "libarm.a")
    assert "is for ARM (32-bit)" in message and "--cxx" in message
    assert_closed(project, "libarm.a", env={**os.environ, "CXX": "arm-linux-gnueabihf-g++"})
    archive(project, "libsmall.a", "small")
    assert "cannot be linked with" in findings(project, "libsmall.a", "libarm.a")[0]


def test_other_libraries_supply_and_what_is_drawn_from_them_is_checked(project):
    archive(project, "libsmall.a", "small")
    archive(project, "libint.a", "int", "unused")
    archive(project, "libdeep.a", "deep", "unused")
    assert_closed(project, "libsmall.a", "libint.a")
    assert findings(project, "libsmall.a", "libdeep.a")[:-1] == ["Box<char>::count", "  needed by  libdeep.a(deep.o)"]


def test_other_libraries_may_be_named_as_in_a_link(project):
    archive(project, "libsmall.a", "small")
    shared(project, "lib/libint.so", "int.cpp")
    assert_closed(project, "libsmall.a", "-Llib", "-lint", "-lm")
    assert findings(project, "libsmall.a", "-lint") == ["scons-inst: -lint was not found; name its folder with -L"]


def test_linker_scripts_are_followed(project):
    archive(project, "libsmall.a", "small")
    shared(project, "lib/libint.so.1", "int.cpp")
    project.write({"lib/libint.so": "/* a script */ INPUT(libint.so.1 -lint)", "libboth.so": "GROUP(libsmall.a -lint)"})
    assert_closed(project, "libsmall.a", "lib/libint.so")
    assert_closed(project, "-L", "lib", "libboth.so")
    assert "-lint, which the linker script libboth.so names, was not found" in findings(project, "libboth.so")[0]


def test_a_stripped_shared_library_and_what_it_loads(project):
    shared(project, "libopen.so", "user.cpp")
    assert findings(project, "libopen.so")[:-1] == [GET, "  needed by  libopen.so"]

    shared(project, "base/libint.so", "int.cpp")
    shared(project, "lib/libsmall.so", "small.cpp", "base/libint.so")
    assert findings(project, "lib/libsmall.so")[2].startswith("note: libint.so, which lib/libsmall.so loads, was not")
    assert_closed(project, "lib/libsmall.so", "base/libint.so")
    assert_closed(project, "-L", "base", "lib/libsmall.so")
    assert_closed(project, "lib/libsmall.so", env={**os.environ, "LD_LIBRARY_PATH": "base"})
    shared(project, "lib/libsmall.so", "small.cpp", "base/libint.so", "-Wl,-rpath,$ORIGIN/../base")
    assert_closed(project, "lib/libsmall.so")


def test_an_archive_gets_nothing_from_a_library_that_is_only_loaded(project):
    shared(project, "libint.so", "int.cpp")
    shared(project, "libsmall.so", "small.cpp", "libint.so")
    archive(project, "libuser.a", "user")
    assert findings(project, "libuser.a", "libsmall.so")[:-1] == [GET, "  needed by  libuser.a(user.o)"]


def test_hidden_instances_stay_on_their_side_of_a_shared_library(project):
    shared(project, "libsmall.so", "small.cpp")
    shared(project, "libhidden.so", "int.cpp", "-fvisibility=hidden")
    archive(project, "libhidden.a", "int", compiler="g++ -fvisibility=hidden")
    archive(project, "libsmall.a", "small")
    assert findings(project, "libsmall.a", "libhidden.so")[0] == GET
    assert findings(project, "libsmall.so", "libhidden.a")[0] == GET
    assert_closed(project, "libsmall.a", "libhidden.a")


def test_what_cannot_be_checked_is_not_called_closed(project):
    archive(project, "libsmall.a", "small")
    assert "cannot run the compiler 'absent++'" in findings(project, "--cxx", "absent++", "libsmall.a")[0]
    assert "failed" in findings(project, "--cxx", "g++ --no-such-flag", "libsmall.a")[0]
    assert "is not an object" in findings(project, "box.h")[0]
    project.run("ar", "rc", "libtext.a", "box.h")
    project.run("strip", "libsmall.a")
    for library in ("libtext.a", "libsmall.a"):
        assert "holds no symbols" in findings(project, library)[0]


def versioned(project, *versions):
    source = ""
    for number, version in enumerate(versions):
        source += (
            f'extern "C" int get{number}() {{ return 0; }}\nasm(".symver get{number},_ZN3BoxIiE3getEv{version}");\n'
        )
    project.write({"versions.cpp": source, "v.map": "V0 {}; V1 {};"})
    shared(project, "libv.so", "versions.cpp", "-Wl,--version-script=v.map")


def test_an_old_version_does_not_supply_a_new_link(project):
    archive(project, "libsmall.a", "small")
    versioned(project, "@V0")
    assert findings(project, "libsmall.a", "libv.so")[0] == GET
    for options in ({"briefly": True}, {"everything": True}):
        assert "_ZN3BoxIiE3getEv" not in read_modules(str(project / "libv.so"), **options)[0].defined
    versioned(project, "@V0", "@@V1")
    assert_closed(project, "libsmall.a", "libv.so")


def test_an_old_version_supplies_a_library_that_was_linked_to_it(project):
    versioned(project, "@@V0")
    shared(project, "libsmall.so", "small.cpp", "libv.so")
    versioned(project, "@V0")
    assert_closed(project, "libsmall.so")
