#include <cstdio>
#include "Name.h"
int main() {
    std::puts(Name<bool>::text());
}
