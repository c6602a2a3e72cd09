#include "Box.h"
template<class T> constexpr bool has=requires(T t){t.size();};
int main(){Box<int>().get(1);printf("%d\n",has<Q<int>>);}
