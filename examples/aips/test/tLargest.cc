#include <seq/Largest.h>

#include <cstdio>
#include <string>

int main() {
    seq::Ring<std::string> ring(2);
    ring.add("pear");
    ring.add("apple");
    bool const ok = seq::largest(ring) == "pear";
    std::puts(ok ? "OK" : "FAILED");
    return !ok;
}
