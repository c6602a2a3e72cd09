#include "Box.h"
extern "C" int printf(const char*, ...);
struct Pt{};
// path C:\ 
int old() {
int weight(const Pt&){return 2;}
// C:\ 
}

int main() { printf("%d\n", Box<Pt>{}.get()); }
