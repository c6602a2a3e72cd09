#include <Source.h>
#include <seq/Largest.h>

#include <cstdio>

int main() {
    Source const seen[] = {{"3C 48", 16.0}, {"3C 147", 22.5}, {"3C 286", 15.0}};
    seq::Ring<Source> sources(3);
    seq::Ring<double> fluxes(3);
    for (int i = 0; i < 3; ++i) {
        sources.add(seen[i]);
        fluxes.add(seen[i].flux);
    }
    std::printf("brightest: %s, %.1f Jy\n", seq::largest(sources).name, seq::largest(fluxes));
}
