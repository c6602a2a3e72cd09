"""`scons inst` with a `templates` file, and `specializations` files."""

import pytest

FILES = {
    "Box.h": """
        #pragma once
        template <class T> struct Box { int size() const; int twice() const; };
        """,
    "Box.cc": """
        #include <Box.h>
        template <class T> int Box<T>::size() const { return sizeof(T); }
        template <class T> int Box<T>::twice() const { return 2 * size(); }
        """,
    "Point.h": "#pragma once\nstruct Point { char x[3]; };\n",
    "main.cc": """
        #include <Box.h>
        #include <Point.h>
        extern "C" int printf(const char*, ...);
        int main() { printf("%d %d", Box<Point>().size(), Box<int>().twice()); }
        """,
}


def lay(project, sources="'main.cc', env.Mkinst('templates')"):
    head = "env = Environment(tools=['default', 'inst'], CPPPATH='.', INST=ARGUMENTS.get('INST', True))\n"
    return project.write({**FILES, "SConstruct": f"{head}env.Program('app', [{sources}], INST_FILE='templates')\n"})


def test_entries_are_added_after_the_users_own(project):
    old = b"\xef\xbb\xbf# \xe9t\xe9\r\n1000 Box.cc\r\n     template class Box<int>  # kept"
    lay(project).write({"templates": old})
    assert "+ template int Box<Point>::size() const;" in project.scons("inst-check", status=2)
    assert (project / "templates").read_bytes() == old
    project.scons("inst")
    new = (project / "templates").read_bytes()
    assert new.startswith(old)
    added = new.removeprefix(old).decode()
    assert "1010 Box.cc" in added and "Point.h" in added and "Box<int>" not in added
    assert project.build("INST=False") == "3 8"
    assert project.scons("inst-check") == "inst: templates is up to date\n"


def test_what_a_librarys_entries_supply_is_not_added(project):
    lay(project, "'main.cc', env.Mkinst('templates'), env.StaticLibrary('lib/box', env.Mkinst('lib/templates'))")
    project.write({"lib/templates": "1000 Box.cc\n     template class Box<int>\n"}).scons("inst")
    assert "Box<int>" not in (project / "templates").read_text()
    assert project.build("INST=False") == "3 8"


def test_an_entry_that_is_switched_off_does_not_count(project):
    lay(project).write({"templates": "1000 Box.cc Point.h\n #if 0\n template int Box<Point>::size() const\n #endif\n"})
    project.scons("inst")
    assert project.build("INST=False") == "3 8"


def test_only_a_macro_that_the_headers_use_is_refused(project):
    lay(project).edit(
        "main.cc", "#include <Box.h>", "#define PADDING 1\n#if 0\n#include <absent>\n#endif\n#include <Box.h>"
    )
    project.scons("inst")
    assert project.build("INST=False") == "3 8"
    (project / "templates").unlink()
    project.edit("Box.cc", "sizeof(T)", "sizeof(T) + PADDING")
    assert "the format cannot say `#define PADDING 1`" in project.scons("inst", status=2)
    assert not (project / "templates").exists()


def test_the_implementation_file_comes_first_beside_a_using_directive(project):
    lay(project).write({"open.h": "using namespace casa;\n"})
    for name in ("Box.h", "Box.cc"):
        head, _, rest = (project / name).read_text().partition("\n")
        project.write({name: f"{head}\nnamespace casa {{\n{rest}}}\n"})
    project.edit("main.cc", "#include <Point.h>", "#include <Point.h>\n#include <open.h>")
    project.scons("inst")
    assert (project / "templates").read_text().startswith("1000 Box.cc")
    assert project.build("INST=False") == "3 8"


def test_a_malformed_file_is_left_alone(project):
    lay(project, "'main.cc'").write({"templates": "1000 Box.cc\n     template class Box<int\n"})
    assert "templates:2:" in project.scons("inst", status=2)
    assert (project / "templates").read_text() == "1000 Box.cc\n     template class Box<int\n"


@pytest.mark.parametrize("options", ["-O0", "-O2"])
def test_a_specialization_is_never_generated(project, options):
    lay(project).write(
        {
            "SConstruct": f"""
                env = Environment(tools=['default', 'inst'], CPPPATH='.', CXXFLAGS='{options}')
                env.Program('app', ['main.cc', *Glob('own.cc')])
                """,
            "specializations": "# by hand\nBox<int>::size\n",
        }
    )
    refusal = project.scons(status=2)
    assert "Box<int>::size() const" in refusal and "specializations:2" in refusal
    project.write({"own.cc": "#include <Box.h>\ntemplate <> int Box<int>::size() const { return 50; }\n"})
    assert project.build() == "3 100"
