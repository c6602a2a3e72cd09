import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from project import UP_TO_DATE, Project
from samples import BOX, box_project, main, sconstruct

ROOT = Path(__file__).parents[2]
SHAPES = {
    "Shape.h": """
        #pragma once
        #include <string>
        struct Named { virtual ~Named() {} virtual std::string name() const = 0; };
        struct Sized { virtual ~Sized() {} virtual int size() const = 0; };
        template <class T> struct Shape : Named, Sized {
            Shape(T side);
            Shape(const Shape&);
            template <class U> Shape(const Shape<U>& other) : side(other.side) {}
            ~Shape();
            std::string name() const;
            int size() const;
            operator T() const;
            template <class U> U as() const;
            static int live;
            T side;
        };
        template <class T> bool operator<(const Shape<T>&, const Shape<T>&);
        """,
    "Shape.cpp": """
        #include "Shape.h"
        template <class T> int Shape<T>::live = 0;
        template <class T> Shape<T>::Shape(T s) : side(s) { ++live; }
        template <class T> Shape<T>::Shape(const Shape& other) : Named(), Sized(), side(other.side + 1) { ++live; }
        template <class T> Shape<T>::~Shape() { --live; }
        template <class T> std::string Shape<T>::name() const { return "square"; }
        template <class T> int Shape<T>::size() const { return side * side; }
        template <class T> Shape<T>::operator T() const { return side; }
        template <class T> template <class U> U Shape<T>::as() const { return U(side) / 2; }
        template <class T> bool operator<(const Shape<T>& a, const Shape<T>& b) { return a.side < b.side; }
        """,
    "main.cpp": r"""
        #include "Shape.h"
        #include <cstdio>
        int main() {
            Shape<int> a(3), b(a);
            const Sized& sized = b;
            std::printf("%s %d %d %.1f %d %d\n", a.name().c_str(), sized.size(), int(a), a.as<double>(), a < b,
                        Shape<int>::live);
        }
        """,
}
SHAPES_OUTPUT = "square 16 3 1.5 1 2\n"
LIBCXX = ["-stdlib=libc++"]
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


@pytest.mark.parametrize(
    "variables",
    [
        *({"LINKFLAGS": [f"-fuse-ld={linker}"]} for linker in ("bfd", "gold", "lld", "mold")),
        {"CXX": "clang++-16", "CXXFLAGS": STRICT, "LINKFLAGS": ["-fuse-ld=lld"]},
        {"CXX": "clang++-16", "CXXFLAGS": LIBCXX, "LINKFLAGS": LIBCXX},
        {"CXX": "clang++-16", "CXXFLAGS": ["-O2", "-flto"], "LINKFLAGS": ["-flto", "-fuse-ld=lld-16"]},
        {"CXXFLAGS": ["-O2", "-flto"], "LINKFLAGS": ["-flto"]},
        {"CXXFLAGS": ["-O2", "-ffunction-sections", *STRICT], "LINKFLAGS": ["-Wl,--gc-sections,--fatal-warnings"]},
        {"CXXFLAGS": ["-std=c++98", "-pedantic"]},
        {"CXXFLAGS": ["-std=c++20"], "LINKFLAGS": ["-static"]},
    ],
    ids=lambda variables: " ".join(
        word for value in variables.values() for word in [value] * isinstance(value, str) or value
    ),
)
def test_every_kind_of_member_links(project, variables):
    project.write({**SHAPES, "SConstruct": sconstruct(**variables)})
    assert project.build() == SHAPES_OUTPUT


def test_cross_compiler(project):
    project.write({**SHAPES, "SConstruct": sconstruct(CXX="arm-linux-gnueabihf-g++")})
    project.scons()
    assert project.scons() == UP_TO_DATE
    assert "ARM" in project.run("readelf", "-h", "app")
    assert "Shape<int>::size() const" in project.run("readelf", "-sWC", "app")


@pytest.mark.parametrize(("variables", "words"), [({"CXX": "cl"}, "MSVC"), ({"PLATFORM": "darwin"}, "Mach-O")])
def test_unsupported_toolchain_is_named(project, variables, words):
    body = f"objects = env.Object('main.cpp')\nenv.Program('app', objects, **{variables!r})"
    assert words in project.write(box_project(body=body)).scons(status=2)


def _venv(folder, *requirements):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/pip", "install", "-q", *map(str, requirements)], check=True)
    return folder / "bin"


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """The package's files in a repository of their own, whatever the state of this one."""
    copy = Project(tmp_path_factory.mktemp("checkout"))
    for name in ("src", "templates", "site_scons"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, copy / name)
    copy.run("git", "init", "-q")
    copy.run("git", "add", ".")
    copy.run("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-qm", "package")
    return copy


def test_wheel_with_the_oldest_scons(project, checkout, tmp_path):
    checkout.run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path / "dist")
    scons = _venv(tmp_path / "venv", "SCons==4.0.1", *(tmp_path / "dist").glob("*.whl")) / "scons"
    body = """
CacheDir('cache')
VariantDir('build', '.', duplicate=True)
library = env.StaticLibrary('closed', ['build/other.cpp'], INST_CLOSED=True, INST_PROVIDE=['Box<long>'])
env.Program('app', ['build/main.cpp', library])
env.Program('second', ['build/second.cpp'])
"""
    project.write(box_project(body=body))
    project.write(
        {"other.cpp": '#include "Box.h"\nint other() { return Box<char>::made; }', "second.cpp": main("Box<int>::made")}
    )
    assert "v4.0.1" in project.run(scons, "--version")
    project.run(scons, "-Q", "-j2", "app", "second")
    assert (project.run("./app"), project.run("./second")) == ("42\n", "7\n")
    project.run(scons, "-q", "app", "second")
    project.edit("Box.tpp", "* 2", "* 3")
    project.run(scons, "-Q", "app")
    assert project.run("./app") == "63\n"
    project.run(scons, "-Q", "inst")
    assert "template int Box<int>::twice() const;" in (project / "templateInst_app.cpp").read_text()


def test_git_url_with_the_newest_scons(project, checkout, tmp_path):
    programs = _venv(tmp_path / "venv", f"git+{checkout.folder.as_uri()}")
    two_lines = "env = Environment(tools=['default', 'inst'])\nenv.Program('app', ['main.cpp'])\n"
    project.write({**BOX, "main.cpp": main("Box<int>{21}.twice()"), "SConstruct": two_lines})
    project.run(programs / "scons", "-Q")
    assert project.run("./app") == "42\n"
    assert project.run(programs / "scons", "-Q") == UP_TO_DATE
    assert project.run(programs / "scons-inst", "--version").startswith("scons-inst ")


def test_examples(project):
    shutil.copytree(ROOT / "examples", project / "examples")
    shutil.copy(ROOT / "SConstruct", project.folder)
    output = project.scons("-j2", "demo")
    assert "earliest year: 1922\nfirst title: Metropolis\n" in output
    assert "desserts (8 characters)\n" in output
