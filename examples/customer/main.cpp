#include <ring/ring_instances.h>
#include <ring/smooth.h>

#include <cstdio>

int main() {
    const int scores[] = {4, 9, 2};
    ring::Ring<int, 8> recent;
    for (int score : scores) recent.add(score);
    std::printf("mean %d, largest %d, added %ld\n", recent.mean(), ring::largest(scores, 3), ring::Ring<int, 8>::added);
    ring::smoothed(1.0);
    std::printf("smoothed %.1f\n", ring::smoothed(2.0));
}
