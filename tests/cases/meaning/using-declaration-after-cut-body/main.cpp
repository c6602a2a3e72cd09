#include "box.h"
namespace n{struct K{};} namespace o{ long hash(n::K); }
int f(){ return sizeof(Set<n::K>::Hash)*10+Set<n::K>().get(); }
namespace n{ using o::hash; }
int main(){  printf("%d %d\n", Box<int>().get(), (int)(f())); }
