#include "clock.inl"
#include <cstdio>

int main() {
    return Clock<Wall>::now();
}
