#include "Box.h"
int f(){





























return 0;}
#if __LINE__ > 20
constexpr int k=1;
#else
constexpr int k=2;
#endif
struct S{int at(){return k;}};
int main(){ printf("%d\n", Box<S>().get(S())); }
