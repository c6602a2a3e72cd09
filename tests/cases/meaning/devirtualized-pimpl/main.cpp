#include "Run.h"
extern "C" int printf(const char*, ...);
namespace {
struct Shape { virtual int area() = 0; };
struct Empty : Shape { int area() override { return 0; } };
struct Square : Shape { int area() override { return 21; } };
}
Empty none;
struct Job { Shape* shape = &none; int run() { return shape->area(); } };
int main() { Square s; Job job{&s}; printf("%d\n", twice(job)); }
