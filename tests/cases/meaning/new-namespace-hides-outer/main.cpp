#include <cstdio>
#include "Box.h"
namespace lib {
int report() {
    using namespace detail;
    return level(0);
}
}
int main() { std::printf("%d %d\n", lib::Box<int>{1}.get(), lib::report()); }
