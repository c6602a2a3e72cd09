#include "box.h"
struct Px{};
int main(){  printf("%d %d\n", Box<int>().get(), (int)(Buf<Px>().size())); }
constexpr int width(Px){return 4;}
