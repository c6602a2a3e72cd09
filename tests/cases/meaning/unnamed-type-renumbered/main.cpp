#include "box.h"
int first(){ struct { int a; } s{1}; enum { k=2 }; return s.a+k; }
enum { bad=3 };
struct A { decltype(bad) code(){ return bad; } };
int main(){ try { use(A()); } catch(decltype(bad)) { printf("caught\n"); } catch(...) { printf("other\n"); } }
