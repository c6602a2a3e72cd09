#include <seq/Ring.h>

#include <cstdio>
#include <string>

int main() {
    seq::Ring<std::string> ring(2);
    ring.add("a");
    ring.add("b");
    ring.add("c");
    bool const ok = ring.size() == 2 && ring[0] == "b" && ring[1] == "c";
    std::puts(ok ? "OK" : "FAILED");
    return !ok;
}
