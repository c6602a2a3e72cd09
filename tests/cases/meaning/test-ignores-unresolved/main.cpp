
#include <cstdio>

int total(int);

int main() {
    std::printf("%d\n", total(2));
}
