#include "Box.h"
extern "C" int printf(const char*, ...);
namespace app { const u::Size (limit){7};
struct Pt{ int f() const {return limit.n;} }; }
int main() { printf("%d\n", Box<app::Pt>{}.get()); }
