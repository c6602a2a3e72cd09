#include "Run.h"
extern "C" int printf(const char*, ...);
namespace {
struct Shape { virtual int area() { return 0; } };
struct Square : Shape { int area() override { return 21; } };
}
struct Job { Shape* shape; int run() { return shape->area(); } };
int main() { Square s; Job job{&s}; printf("%d\n", twice(job)); }
