"""`scons inst`, `inst-check`, `inst-report` and `scons-inst scons`."""

import shutil
from pathlib import Path

import pytest
from project import UP_TO_DATE

EXAMPLES = Path(__file__).parents[2] / "examples"
BOX = {
    "inc/Box.h": """
        #pragma once
        template <class T> struct Box { T get() const; int size() const; static int made; T value; };
        """,
    "inc/Box.tpp": """
        #include "Box.h"
        template <class T> T Box<T>::get() const { return value; }
        template <class T> int Box<T>::size() const { return sizeof(T); }
        template <class T> int Box<T>::made = 3;
        """,
}
GET, SIZE = "template int Box<int>::get() const;", "template int Box<int>::size() const;"
COMPARED = "compared 2 of its functions with what their sources give; none differs\n"


def main(expression, before=""):
    return (
        f'#include "Box.h"\nextern "C" int printf(const char*, ...);\n{before}\n'
        f'int main() {{ printf("%d", int({expression})); }}\n'
    )


def lay(project, targets="env.Program('app', Glob('*.cpp'))", **sources):
    """`scons tool=no` builds without the tool."""
    head = "env = Environment(tools=['default'] + ['inst'] * ('tool' not in ARGUMENTS), CPPPATH=['#inc'])\n"
    sources = sources or {"main": main("Box<int>{5}.get() + Box<int>{}.size()")}
    return project.write({**BOX, "SConstruct": f"{head}{targets}\n", **{f"{n}.cpp": t for n, t in sources.items()}})


def instances(project, name="templateInst.cpp"):
    return [line for line in (project / name).read_text().splitlines() if line.startswith("template ")]


def test_a_list_from_gcc_builds_with_clang_and_libcxx(project):
    shutil.copytree(EXAMPLES / "basics", project.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*Inst*"))
    project.write({"SConstruct": "env = Environment(tools=['default', 'inst'])\nSConscript('SConscript', 'env')\n"})
    project.scons("inst")
    assert instances(project) == [
        "template const Movie* SimpleMap<std::string, Movie>::find(const std::string&) const;",
        "template std::vector<std::string> SimpleMap<std::string, Movie>::keys() const;",
        "template Movie& SimpleMap<std::string, Movie>::operator[](const std::string&);",
        "template int findMin<int>(const int*, int);",
        "template std::string findMin<std::string>(const std::string*, int);",
    ]
    assert str(project.folder) not in (project / "templateInst.cpp").read_text()
    strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    project.run("g++", *strict, "-fsyntax-only", "templateInst.cpp")
    project.run("clang++-16", "-stdlib=libc++", *strict, "main.cpp", "templateInst.cpp", "-o", "app")
    assert project.run(project / "app") == "earliest year: 1922\nfirst title: Metropolis\n"


def test_a_globbed_list_follows_edits(project):
    lay(project)
    assert f"+ {GET}" in project.scons("inst-check", status=2)
    assert not (project / "templateInst.cpp").exists()
    assert f"+ {SIZE}" in project.scons("inst")
    assert project.build("tool=no") == project.build() == "9"
    assert project.scons("inst-check") == f"inst: templateInst.cpp is up to date\ninst: templateInst.cpp: {COMPARED}"

    project.edit("main.cpp", "Box<int>{}.size()", "Box<char>::made")
    assert project.build() == "8"
    stale = project.scons("inst-check", status=2)
    assert f"- {SIZE}" in stale and "+ template int Box<char>::made;" in stale
    project.scons("inst")
    assert instances(project) == ["template int Box<char>::made;", GET]
    assert project.build("tool=no") == "8"
    project.scons("-c")
    assert instances(project) == ["template int Box<char>::made;", GET]


def test_a_heading_a_byte_order_mark_and_line_ends_are_kept(project):
    lay(project).scons("inst")
    heading = b"\xef\xbb\xbf// \xa9 Someone\r\n"
    project.write({"templateInst.cpp": heading + (project / "templateInst.cpp").read_bytes().replace(b"\n", b"\r\n")})
    project.scons("inst-check")
    project.edit("main.cpp", " + Box<int>{}.size()", "")
    project.scons("inst")
    written = (project / "templateInst.cpp").read_bytes()
    assert written.startswith(heading) and written.endswith(f"\r\n\r\n{GET}\r\n".encode())
    assert project.build("tool=no") == "5"


def test_a_file_of_the_users_and_a_list_after_a_failure_stay(project):
    lay(project).write({"templateInst.cpp": "// mine\n"})
    assert "was not written by `scons inst`" in project.scons("inst", status=2)
    assert (project / "templateInst.cpp").read_text() == "// mine\n"
    (project / "templateInst.cpp").unlink()
    project.scons("inst")
    project.edit("inc/Box.tpp", "return value;", "return value.nothing;")
    assert "cannot instantiate Box<int>::get() const" in project.scons("inst", status=2)
    assert instances(project) == [GET, SIZE]


def test_each_target_has_a_list_that_its_variants_share(project):
    variants = "for v in 'xy': SConscript('SConscript', 'env', variant_dir=v, duplicate=v == 'x')"
    lay(project, variants, a=main("Box<int>{5}.get()"), b=main("Box<int>{}.size()"))
    project.write({"SConscript": "Import('env')\nfor n in 'ab': env.Program(n, [n + '.cpp', f'templateInst_{n}.cpp'])"})
    project.scons("inst", "-j2")
    assert (instances(project, "templateInst_a.cpp"), instances(project, "templateInst_b.cpp")) == ([GET], [SIZE])
    project.scons("tool=no", "x", "y")
    assert [project.run(project / name) for name in ("x/a", "y/a", "x/b", "y/b")] == ["5", "5", "4", "4"]


def test_a_list_in_an_archive_does_not_hide_its_own_lines(project):
    targets = """env['INST_FILE'] = 'all.cpp'
library = env.StaticLibrary('all', ['other.cpp', 'all.cpp'])
env.Program('app', ['a.cpp', library])
env.Program('b', 'b.cpp', LIBS='all', LIBPATH='.')"""
    lay(project, targets, a=main("Box<int>{5}.get()"), b=main("Box<int>{}.size()"), other="int other;\n")
    project.scons("inst")
    assert project.build("tool=no") == "5"
    assert project.scons("inst") == f"inst: all.cpp is up to date\ninst: all.cpp: {COMPARED}"
    assert instances(project, "all.cpp") == [GET, SIZE]
    project.write({"b.cpp": main("1")}).scons("inst")
    assert instances(project, "all.cpp") == [GET]


def test_a_shared_librarys_list_is_mended_before_its_users_are_looked_at(project):
    targets = """library = env.SharedLibrary('part', ['part.cpp', 'part_list.cpp'], INST_FILE='part_list.cpp')
env.Program('app', ['main.cpp', 'templateInst.cpp'], LIBS=library, RPATH=Dir('.').abspath)"""
    part = '#include "Box.h"\nint part() { return Box<int>{}.size(); }\n'
    lay(project, targets, main=main("part() + Box<int>{5}.get()", "int part();"), part=part).scons("inst")
    project.edit("part_list.cpp", SIZE, "template int Box<Gone>::size() const;")
    project.scons("inst")
    assert (instances(project, "part_list.cpp"), instances(project)) == ([SIZE], [GET])
    assert project.build("tool=no") == "9"


def test_instances_with_different_macros_get_different_files(project):
    other = '#define FACTOR 10\n#include "Box.h"\nint other() { return Box<char>{}.size(); }\n'
    lay(project, main="#define FACTOR 100\n" + main("other() + Box<int>{}.size()", "int other();"), other=other)
    project.edit("inc/Box.tpp", "sizeof(T)", "sizeof(T) * FACTOR")
    project.scons("inst")
    assert len(instances(project)) == len(instances(project, "templateInst_2.cpp")) == 1
    assert project.build("tool=no") == "410"


def test_the_lines_for_a_type_of_one_source_are_told(project):
    lay(project, main=main("Box<Own>{}.size()", "namespace { struct Own { char c[7]; }; }"))
    told = project.scons("inst", status=2).partition("add to the end of main.cpp:\n")[2]
    assert '#include "Box.tpp"' in told
    project.write({"main.cpp": (project / "main.cpp").read_text() + told})
    project.scons("inst")
    assert project.build("tool=no") == "7"


@pytest.mark.parametrize("command", ["inst", "inst-check"])
def test_a_project_with_the_tool_off_is_no_success(project, command):
    lay(project, "env.Program('app', 'main.cpp', INST=False)")
    assert "no program or library has the tool on" in project.scons(command, status=2)


def test_the_report_covers_generated_objects(project):
    assert "Box<int>::size() const" in lay(project).scons("inst-report")


def test_a_project_that_has_never_heard_of_the_tool(project):
    lay(project).write(
        {
            "SConstruct": "Program(NAME, Glob('*.cpp'), CPPPATH='inc')\n",
            "site_scons/site_init.py": "NAME = 'app'\n",
        }
    )
    assert "undefined reference" in project.scons(status=2)
    project.run("scons-inst", "scons", "-j2")
    assert project.run(project / "app") == "9"
    assert project.run("scons-inst", "scons", "-Q") == UP_TO_DATE
    project.run("scons-inst", "scons", "inst")
    assert project.build() == "9"


def test_a_list_links_for_another_word_size(project):
    files = {
        "Bag.h": """
            #pragma once
            #include <cstddef>
            #include <cstdint>
            #include <vector>
            namespace lib {
            using Id = std::uint64_t;
            template <class T> struct Bag {
                typedef std::size_t size_type;
                size_type count(const std::vector<size_t>& of, long step) const;
                Id id(std::ptrdiff_t) const;
                T id(unsigned long, T) const;
                static std::size_t made;
            };
            }""",
        "Bag.tpp": """
            #include "Bag.h"
            namespace lib {
            template <class T> typename Bag<T>::size_type Bag<T>::count(const std::vector<size_t>&, long) const { return made; }
            template <class T> Id Bag<T>::id(std::ptrdiff_t) const { return 1; }
            template <class T> T Bag<T>::id(unsigned long, T x) const { return x; }
            template <class T> std::size_t Bag<T>::made = 0;
            }""",
        "main.cpp": """
            #include "Bag.h"
            int main() { return lib::Bag<char>().count({}, 1) + lib::Bag<char>().id(0) - lib::Bag<std::size_t>().id(0, 1); }""",
    }
    project.write({**files, "SConstruct": "Environment(tools=['default', 'inst']).Program('app', 'main.cpp')"}).scons(
        "inst"
    )
    assert "lib::Bag<char>::size_type lib::Bag<char>::count(" in (project / "templateInst.cpp").read_text()
    for cxx in ("arm-linux-gnueabihf-g++", "g++"):
        project.run(cxx, "main.cpp", "templateInst.cpp", "-o", "plain")
    assert project.run(project / "plain") == ""


def test_a_suite_shares_one_list_and_keeps_its_start_up_code_apart(project):
    script = """
        env = Environment(tools=["default", "inst"], INST_FILE="templateInst.cpp")
        lists = Glob("templateInst*.cpp")
        instances = env.Object(lists) if ARGUMENTS.get("DIRECT") else env.StaticLibrary("instances", lists)
        for source in Glob("test_*.cpp"):
            env.Program([source, instances])
        """
    files = {
        "SConstruct": script,
        "Log.h": "template <class T> struct Log { int size(); int open(); static int file; };",
        "Log.tpp": """
            #include <cstdio>
            template <class T> int Log<T>::file = std::printf("%d\\n", int(sizeof(T)));
            template <class T> int Log<T>::size() { return 0; }
            template <class T> int Log<T>::open() { return file * size(); }""",
    }
    calls = {"a": "Log<char>().open()", "b": "Log<int>().open()"}
    for name, call in calls.items():
        files[f"test_{name}.cpp"] = (
            f'#include "Log.h"\nint main() {{ return {call} + Log<char>().size() + Log<int>().size(); }}'
        )
    assert "go into one archive" in project.write(files).scons("inst")
    project.scons("inst-check")
    assert "no shared list can hold" in project.scons("inst-check", "DIRECT=1", status=2)
    project.edit("SConstruct", ', "inst"', "")
    project.scons()
    assert [project.run(project / f"test_{name}") for name in calls] == ["1\n", "4\n"]
    assert "into_a_static_library" in project.scons("DIRECT=1", status=2)


SCALED = {
    "SConstruct": "Environment(tools=['default', 'inst'], CPPDEFINES=ARGLIST).Program('app', Glob('*.cpp'))",
    "Box.h": '#pragma once\nextern "C" int printf(const char*, ...);\ntemplate <class T> struct Box { T get(T) const; };',
    "Box.tpp": "template <class T> T Box<T>::get(T x) const { return x * SCALE; }",
}
PRINTING = '#include "Box.h"\nint main() { printf("%d\\n", Box<int>().get(2)); }'


def test_a_list_keeps_the_conditions_of_a_macro(project):
    project.write(
        {**SCALED, "main.cpp": f"#ifdef NDEBUG\n#define SCALE 1\n#else\n#define SCALE 10\n#endif\n{PRINTING}"}
    ).scons("inst")
    assert [project.build(), project.build("NDEBUG=1")] == ["20\n", "2\n"]


def test_a_list_does_not_repeat_a_single_headers_implementation(project):
    files = {
        "main.cpp": f"#define UTIL_IMPLEMENTATION\n{PRINTING}",
        "util.h": "#define SCALE 3\n#ifdef UTIL_IMPLEMENTATION\nint util;\n#endif",
    }
    project.write(SCALED | files).edit("Box.h", "extern", '#include "util.h"\nextern')
    project.scons("inst")
    assert project.build() == "6\n"


def test_start_up_code_that_needs_the_definitions_variable_is_refused_with_advice_that_works(project):
    text = '#include "Box.h"\nint ten() { return 10; }\nint early = Box<int>().get(2);\nint main() { printf("%d\\n", early); }'
    project.write(
        {**SCALED, "Box.tpp": "int ten();\nstatic const int SCALE = ten();\n" + SCALED["Box.tpp"], "main.cpp": text}
    )
    assert 'after the include that brings Box.h:\n    #include "Box.tpp"\n' in project.scons("inst", status=2)
    project.edit("main.cpp", "int ten()", '#include "Box.tpp"\nint ten()')
    project.scons("inst")
    assert project.build() == "20\n"


def test_variants_with_other_options_share_one_file(project):
    script = """
        for name, flags in (("debug", "-DSCALE=1"), ("release", "-DSCALE=5 -O2")):
            env = Environment(tools=["default", "inst"], CXXFLAGS=flags)
            SConscript("src/SConscript", variant_dir=name, duplicate=False, exports="env")
        """
    files = {f"src/{name}": SCALED[name] for name in ("Box.h", "Box.tpp")}
    files |= {
        "SConstruct": script,
        "src/main.cpp": PRINTING,
        "src/SConscript": "Import('env')\nenv.Program('app', Glob('*.cpp'))",
    }
    project.write(files).scons("inst")
    assert [path.name for path in (project / "src").glob("templateInst*")] == ["templateInst.cpp"]
    project.scons("inst-check")
    assert [project.build(program=f"{name}/app") for name in ("debug", "release")] == ["2\n", "10\n"]


def test_a_line_that_would_pick_the_more_constrained_overload_is_refused_with_advice_that_works(project):
    header = "struct Box { int v; template <class T> Box(T); template <std::integral T> explicit Box(T); };"
    files = {
        "SConstruct": "Environment(tools=['default', 'inst'], CXXFLAGS='-std=c++20').Program('app', Glob('*.cpp'))",
        "Box.h": f"#include <concepts>\n{header}",
        "Box.tpp": "template <class T> Box::Box(T) : v(1) {}\ntemplate <std::integral T> Box::Box(T) : v(2) {}",
        "main.cpp": '#include "Box.h"\n#include <cstdio>\nint main() { Box box = 5; std::printf("%d\\n", box.v); }',
    }
    assert "would pick another overload of Box::Box<int>(int)" in project.write(files).scons("inst", status=2)
    project.edit("main.cpp", "#include <cstdio>", '#include "Box.tpp"\n#include <cstdio>')
    project.scons("inst")
    assert project.build() == "1\n"


def test_a_class_that_the_definitions_specialize_is_refused_with_advice_that_works(project):
    files = {
        "SConstruct": "Environment(tools=['default', 'inst']).Program('app', Glob('*.cpp'))",
        "Box.h": "template <class T> struct Box { static int id(); };",
        "Box.tpp": "template <class T> int Box<T>::id() { return 0; }\n"
        "template <> struct Box<bool> { static int id() { return 1; } };",
        "main.cpp": '#include "Box.h"\n#include <cstdio>\nint main() { std::printf("%d\\n", Box<bool>::id()); }',
    }
    assert 'after the include that brings Box.h:\n    #include "Box.tpp"' in project.write(files).scons(
        "inst", status=2
    )
    project.edit("main.cpp", "#include <cstdio>", '#include "Box.tpp"\n#include <cstdio>')
    project.scons("inst")
    assert project.build() == "1\n"


def test_a_headers_inline_variable_does_not_stand_in_the_way_of_a_list(project):
    files = {
        "SConstruct": "Environment(tools=['default', 'inst'], CXXFLAGS='-std=c++17').Program('app', Glob('*.cpp'))",
        "names.h": '#include <string>\ninline std::string title = "abc";\ntemplate <class T> int size();',
        "names.tpp": "#include <iostream>\ninline void trace(const char* text) { std::cerr << text; }\n"
        "template <class T> int size() { return title.size(); }",
        "main.cpp": '#include <cstdio>\n#include "names.h"\nint main() { std::printf("%d\\n", size<int>()); }',
    }
    project.write(files).scons("inst")
    assert project.build() == "3\n"


def test_a_list_is_refused_where_a_specialization_adds_to_an_initialiser(project):
    files = {
        "SConstruct": "Environment(tools=['default', 'inst'], CXXFLAGS='-std=c++17').Program('app', Glob('*.cpp'))",
        "codec.h": "template <class T> constexpr bool enabled = false;\ntemplate <class T> int one();",
        "codec.tpp": "template <> constexpr bool enabled<long> = true;\ntemplate <class T> int one() { return 1; }",
        "main.cpp": '#include <cstdio>\n#include "codec.h"\nint raw() { return 200; }\n'
        'int value = enabled<long> ? raw() : 0;\nint main() { std::printf("%d\\n", value * one<int>()); }',
    }
    assert "the definitions change the start-up code" in project.write(files).scons("inst", status=2)
    assert project.build() == "200\n"
