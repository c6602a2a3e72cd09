import pytest

from scons_inst.cxx.outline import Outline
from scons_inst.engine.effects import Effects, Names

HEADER = """
extern int count;
int enrol();
template <class T> int enrol_as();
constexpr int square(int n) { return n * n; }
enum Colour { red };
typedef unsigned long Size;
struct Loud { Loud() { enrol(); } };
struct Elsewhere { Elsewhere(); };
struct AtExit { ~AtExit() { ++count; } };
struct InList { int n; InList() : n(enrol()) {} };
struct InBraces { int n; InBraces() : n{enrol()} {} };
struct InMember { int n = enrol(); };
struct ByDefault { ByDefault(int = enrol()) {} };
struct Holds { private: int a, b[2]; Loud loud; };
struct Derived : public Loud {};
template <class T> struct Wraps { T inner; };
template <class T> struct Id { struct Reg { Reg() { enrol(); } }; struct Plain { int n; }; typedef Loud Named; };
using Alias = Loud;
struct Registry { static int add(const char*); static constexpr int size() { return 1; } };
struct Quiet : private std::allocator<Loud> {
    typedef Loud Unused;
    static Loud shared;
    Loud* pointer;
    std::vector<Loud> none;
    mutable Size size = square(2), other;
    Colour colour : 2;
    Quiet() : pointer(0), size{1} {}
    explicit Quiet(const Quiet&) = default;
    virtual ~Quiet() {}
    void work() const { enrol(); }
    bool operator==(const Quiet&) const;
};
#define NEXT enrol()
#define SHIFTED(n) (1 << n)
const int inputs = 2;
extern Registry registry;
extern std::map<std::string, int> table;
inline int half(int n) { return n / 2; }
struct Clamped { int n; Clamped(int count_) { n = std::min(count_, 255); } };
struct Counted { static int made; Counted() { made = 1; } };
struct Assigns { Assigns() { count = 7; } };
struct Once { Once() { if (!count++) enrol(); } };
"""
LOUD = [
    "int v = ++count",
    "int v = count += 2",
    "int v = enrol()",
    "int v(enrol_as<std::pair<int, int>>())",
    "int v = [] { return count; }()",
    "int v = NEXT",
    "int v = unknown(1)",
    "int v = Counted::made",
    'bool v = registry.add("v")',
    'int& v = table["v"]',
    'std::vector<Loud> v = {"v"}',
    "auto v = std::make_shared<int>(1)",
    'int v = Registry::add("v")',
    "Loud* v = new Loud",
    'std::ofstream v("log")',
    "Wraps<Loud> v",
    "std::pair<int, Loud> v",
    "Id<int>::Reg v",
    "Id<int>::Named v",
    *(
        f"{name} v"
        for name in "Loud Elsewhere AtExit InList InBraces InMember ByDefault Holds Derived Alias Counted Assigns".split()
    ),
]
IDLE = [
    "int v",
    "Size v = inputs + square(3) + sizeof(Loud) + half(SHIFTED(2))",
    "auto v = [](int a, int b) { return a < b; }",
    "Clamped v(300)",
    "Loud* v = 0",
    'const std::string v = "text"',
    "std::map<int, Loud> v",
    "Wraps<int> v",
    "Id<int>::Plain v",
    "Quiet v",
    "Colour v = static_cast<Colour>(inputs)",
]


def has_effect(variable, arguments=(), **options):
    outline = Outline(f"{HEADER}{variable};")
    return Effects(Names.of([outline]), **options).of(outline.declarations[-1], arguments)


@pytest.mark.parametrize("is_strict", [False, True])
@pytest.mark.parametrize("variable", LOUD + IDLE)
def test_an_effect_is_found_through_classes_and_calls(variable, is_strict):
    assert has_effect(f"static {variable}", is_strict=is_strict) == (variable in LOUD)


@pytest.mark.parametrize("variable", ["Unknown v", "Once v"])
def test_doubt_counts_only_when_strict(variable):
    assert has_effect(variable, is_strict=True) and not has_effect(variable)


@pytest.mark.parametrize(
    ("argument", "expected"),
    [("int", False), ("ns::Loud", True), ("Loud*", False), ("std::allocator<Loud>", False), ("Id<int>::Reg", True)],
)
def test_a_variable_of_a_parameters_type_depends_on_the_argument(argument, expected):
    assert has_effect("template <class T> T Box<T>::v", [argument], is_strict=True) == expected
