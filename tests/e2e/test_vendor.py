"""Libraries with INST_CLOSED and INST_PROVIDE, used by customers who have neither the tool nor the definitions."""

import shutil
from pathlib import Path

import pytest
from project import UP_TO_DATE, Project

ROOT = Path(__file__).parents[2]
COMPILERS = ["g++", "clang++-16"]
PRINTF = 'extern "C" int printf(const char*, ...);\n'
FILES = {
    "include/Stack.h": """
        #pragma once
        #define API __attribute__((visibility("default")))
        namespace v {
        template <class T> struct API Base { virtual int width() const; virtual ~Base(); };
        template <class T> struct API Slot { Slot(); T value; };
        template <class T, int N = 4> class API Stack : public Base<T> {
        public:
            void push(const T& value);
            T sum() const;
            int size() const;
            int twice() const;
            template <class U> U as() const;
            struct Cursor { int end() const; };
            static int pushes;
        private:
            Slot<T> slots_[N];
            int size_ = 0;
        };
        struct API Point { int x; };
        typedef Stack<char, 2> Chars;
        template <class T> API T least(T a, T b);
        template <class T> API T least(const T* values);
        template <class T> API int bytes();
        template <class T> struct Secret { int get(); };
        }
        """,
    "src/Stack.tpp": """
        #include "Stack.h"
        namespace v {
        template <class T> int Base<T>::width() const { return bytes<T>(); }
        template <class T> Base<T>::~Base() {}
        template <class T> Slot<T>::Slot() : value() {}
        template <class T, int N> void Stack<T, N>::push(const T& value) { slots_[size_++].value = value; ++pushes; }
        template <class T, int N> T Stack<T, N>::sum() const { return slots_[0].value + slots_[1].value; }
        template <class T, int N> int Stack<T, N>::size() const { return size_; }
        template <class T, int N> int Stack<T, N>::twice() const { return 2 * size(); }
        template <class T, int N> template <class U> U Stack<T, N>::as() const { return U(size_); }
        template <class T, int N> int Stack<T, N>::Cursor::end() const { return N; }
        template <class T, int N> int Stack<T, N>::pushes = 0;
        template <class T> T least(T a, T b) { return b < a ? b : a; }
        template <class T> T least(const T* values) { return least(values[0], values[1]); }
        template <class T> int bytes() { return sizeof(T); }
        template <class T> int Secret<T>::get() { return 1; }
        }
        """,
    "src/version.cpp": "int version() { return 1; }\n",
}


def lay(project, targets, compiler="g++", options=""):
    head = f"env = Environment(tools=['default', 'inst'], CPPPATH='include', CXX='{compiler}', CXXFLAGS='{options}')\n"
    return project.write({**FILES, "SConstruct": f"{head}{targets}\n"})


def user(name, statements):
    return f'#include "Stack.h"\nint {name}() {{ {statements} }}\n'


def customer(project, body, *libraries, header="Stack.h", compiler="g++"):
    """Build and run a program with a plain compiler."""
    project.write({"customer.cpp": f'#include "{header}"\n{PRINTF}int main() {{ {body} }}\n'})
    flags = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Iinclude", f"-Wl,-rpath,{project.folder}"]
    project.run(compiler, *flags, "customer.cpp", *libraries, "-o", "customer")
    return project.run(project / "customer")


def test_the_examples_tarball_serves_a_customer(project, tmp_path):
    shutil.copytree(ROOT / "examples", project / "examples", ignore=shutil.ignore_patterns("build", "*.o"))
    shutil.copy(ROOT / "SConstruct", project.folder)
    project.scons("build/vendor/ring-1.0.tar.gz")
    elsewhere = Project(tmp_path / "customer")
    shutil.copytree(project / "examples/customer", elsewhere.folder, dirs_exist_ok=True)
    elsewhere.run("tar", "xf", project / "build/vendor/ring-1.0.tar.gz")
    shutil.rmtree(project.folder)
    assert not list(elsewhere.folder.rglob("*.tpp"))
    for compiler in COMPILERS:
        elsewhere.scons("RING=ring-1.0", f"CXX={compiler}")
        for program in ("static-app", "shared-app"):
            assert elsewhere.run(elsewhere / program) == "mean 5, largest 9, added 3\nsmoothed 1.5\n"
        symbols = elsewhere.run("nm", "-C", "static-app")
        assert "Ring<int, 8>" in symbols and "Ring<long, 16>" not in symbols
        assert "libring.so" in elsewhere.run("readelf", "-d", "shared-app")


def test_two_closed_libraries_share_instances_in_either_order(project):
    lay(project, "for name in 'ab': env.StaticLibrary(name, name + '.cpp', INST_CLOSED=True)")
    project.write({f"{n}.cpp": user(n, "v::Stack<int> s; s.push(1); return s.pushes;") for n in "ab"}).scons()
    shutil.rmtree(project / "src")
    assert set(project.run("ar", "t", "liba.a").split()).isdisjoint(project.run("ar", "t", "libb.a").split())
    body = 'extern int a(); extern int b(); a(); b(); printf("%d", v::Stack<int>::pushes);'
    for order in (["liba.a", "libb.a"], ["libb.a", "liba.a"], ["-Wl,--whole-archive,liba.a,libb.a,--no-whole-archive"]):
        assert customer(project, body, *order) == "2"
        assert project.run("nm", "-C", "customer").count("::pushes") == 1


def test_a_closed_archive_follows_edits_and_has_the_bytes_of_a_clean_one(project):
    lay(project, "env.StaticLibrary('a', 'a.cpp', INST_CLOSED=True)")
    project.write({"a.cpp": user("a", "const long v[] = {4, 3}; return v::least(v) + v::bytes<short>();")}).scons()
    assert "inst_v_bytes_short_" in project.run("ar", "t", "liba.a")
    project.edit("a.cpp", " + v::bytes<short>()", "")
    project.edit("src/Stack.tpp", "b < a ? b : a", "b < a ? a : b")
    project.scons()
    assert project.scons() == UP_TO_DATE
    assert "bytes" not in project.run("ar", "t", "liba.a")
    assert customer(project, 'extern int a(); printf("%d", a());', "liba.a") == "4"
    edited = (project / "liba.a").read_bytes()
    project.scons("-c")
    project.scons("-j3")
    assert (project / "liba.a").read_bytes() == edited


def test_what_libs_supply_and_plain_functions_are_left_out(project):
    targets = """base = env.StaticLibrary('base', [], INST_PROVIDE='int v::bytes<int>()')
env.StaticLibrary('a', 'a.cpp', INST_CLOSED=True, LIBS=base)"""
    lay(project, targets).write({"a.cpp": user("a", "int hook(); return hook() + v::bytes<int>() + v::bytes<char>();")})
    project.write({"hook.cpp": "int hook() { return 10; }\n"}).scons()
    assert "bytes_int" not in project.run("ar", "t", "liba.a")
    assert customer(project, 'extern int a(); printf("%d", a());', "hook.cpp", "liba.a", "libbase.a") == "15"


def test_an_instance_that_cannot_be_made_leaves_no_library(project):
    lay(project, "env.StaticLibrary('a', 'a.cpp', INST_CLOSED=True)")
    project.write({"a.cpp": user("a", "return v::least(v::Point{1}, v::Point{2}).x;")})
    assert "cannot instantiate v::least<v::Point>" in project.scons("-k", status=2)
    assert not (project / "liba.a").exists()


@pytest.mark.parametrize(
    ("compiler", "builder", "library"),
    [("g++", "StaticLibrary", "libs.a"), ("clang++-16", "SharedLibrary", "libs.so")],
)
def test_a_class_comes_with_all_that_its_users_reach(project, compiler, builder, library):
    items = [
        "v::Chars",
        "v::Stack<v::Point>",
        "v::Stack<char, 2>::as<long>",
        "v::bytes<double>",
        "v::least<int>(int, int)",
    ]
    targets = f"env.{builder}('s', 'src/version.cpp', INST_PROVIDE={items})"
    log = lay(project, targets, compiler, "-O2 -fvisibility=hidden").scons()
    assert "provides v::Stack<v::Point> without\n  v::Stack<v::Point, 4>::sum() const: it does not compile" in log
    assert project.scons() == UP_TO_DATE
    header = (project / "s_instances.h").read_text()
    for line in ("class v::Stack<char, 2>", "int v::bytes<double>()", "long v::Stack<char, 2>::as<long>() const"):
        assert f"extern template {line};" in header
    body = """
        v::Chars c; c.push(2); c.push(3); v::Stack<v::Point> p; p.push({1});
        printf("%d %ld %d %d %d ", c.sum(), c.as<long>(), c.width(), p.width(), p.twice());
        printf("%d %d %d %d", v::Stack<v::Point>::Cursor().end(), p.pushes, v::bytes<double>(), v::least(7, 6));
        """
    for other in COMPILERS:
        assert customer(project, body, library, header="s_instances.h", compiler=other) == "5 2 1 4 2 4 1 8 6"


def test_a_member_written_by_hand_is_not_provided_again(project):
    lay(project, "env.StaticLibrary('s', 'own.cpp', INST_PROVIDE='v::Stack<int>')", options="-O2")
    project.write(
        {"own.cpp": '#include "Stack.h"\ntemplate <> int v::Stack<int>::size() const { return 50; }\n'}
    ).scons()
    assert customer(project, 'printf("%d", v::Stack<int>().twice());', "libs.a", header="s_instances.h") == "100"


def test_a_hidden_instance_is_refused(project):
    lay(
        project,
        "env.SharedLibrary('s', 'src/version.cpp', INST_PROVIDE='v::Secret<int>')",
        options="-fvisibility=hidden",
    )
    assert "would not export what INST_PROVIDE names:\n  v::Secret<int>::get()" in project.scons(status=2)
    items = ["v::bytes<int>", "v::bytes<char>"]
    lay(project, f"env.SharedLibrary('s', [], INST_PROVIDE={items}, LINKFLAGS='-Wl,--version-script=map')")
    project.write({"map": "{ global: _ZN1v5bytesIiEEiv; local: *; };\n"})
    assert "would not export what INST_PROVIDE names:\n  v::bytes<char>\n  give" in project.scons(status=2)
    assert not (project / "libs.so").exists()


@pytest.mark.parametrize(
    ("item", "advice"),
    [
        ("v::Stak<int>", "did you mean Stack or Slot?"),
        ("Stack<int>", "did you mean v::Stack?"),
        ("v::Stack<v::Piont>", "did you mean Point?"),
        ("v::bytes<v::Piont>", "did you mean Point?"),
        ("v::Stack<int>::psh", "did you mean push or pushes?"),
        ("v::Stack<int", "a '<' is not closed"),
        ("v::bytes", "without template arguments"),
        ("v::Point", "not a template"),
        ("v::least<int>", "T least(T a, T b);"),
    ],
)
def test_an_item_that_names_nothing(project, item, advice):
    lay(project, f"env.StaticLibrary('s', 'src/version.cpp', INST_PROVIDE=[{item!r}])")
    assert advice in project.scons(status=2)
    assert not (project / "libs.a").exists()


def test_the_installed_header_follows_the_items(project):
    targets = """library = env.SharedLibrary('s', [], INST_PROVIDE=ARGUMENTS['item'], SHLIBVERSION='1.2')
env.Install('out', env.InstHeader(library))"""
    lay(project, targets).scons("-n", "item=v::bytes<int>")
    for item in ("v::bytes<int>", "v::bytes<char>"):
        project.scons("out", f"item={item}")
        lines = (project / "out/s_instances.h").read_text().splitlines()
        assert [line for line in lines if "extern" in line] == [f"extern template int {item}();"]
    project.scons("-c", "item=v::bytes<char>")
    assert not [*project.folder.glob("*s_*"), *project.folder.glob("libs*")]
