#include "Box.h"
extern "C" int printf(const char*, ...);
#define COLOR ""
struct Pt{};
void before(){ printf(COLOR"(a) x\n"); }
int weight(const Pt&){return 2;}
void after(){ printf("(b)"); }
int main() { before(); after();printf("%d\n", Box<Pt>{}.get()); }
