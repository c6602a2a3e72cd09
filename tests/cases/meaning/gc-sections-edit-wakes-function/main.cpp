#include <cstdio>
int small(); int large();
int main() {
    std::printf("%d\n", small());
}
