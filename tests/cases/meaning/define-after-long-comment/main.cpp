#include "Box.h"
extern "C" int printf(const char*, ...);
int g(){
/* a
 b */ #define FAST 1
return 0;}
struct Pt{ int f() const {
#ifdef FAST
return 2;
#else
return 1;
#endif
} };
int main() { printf("%d\n", Box<Pt>{}.get()); }
