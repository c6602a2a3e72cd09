#include <cstdio>
#include "B.h"
struct Log { Log() { puts("log"); } };
inline void unused() { Single<Log>::get(); }
int main() { puts("main"); }
