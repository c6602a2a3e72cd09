#include "box.h"
struct A{}; enum { Bad=3 }; inline int hook(A){ throw Bad; }
int main(){ try{ use(A()); }catch(decltype(Bad) e){ printf("caught\n"); }catch(...){ printf("other\n"); } }
