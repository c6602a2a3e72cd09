
#include <cstdio>

extern "C" int run();

int main() {
    std::printf("%d\n", run());
}
