#include "box.h"
#include <cstdio>

int main() {
Context c; c.set(retries, 3); std::printf("%d\n", Client<char>().attempts(c));
}
