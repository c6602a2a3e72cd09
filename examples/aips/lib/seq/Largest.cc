#include <seq/Largest.h>

namespace seq {

template <class T>
T largest(Ring<T> const& ring) {
    T best = ring[0];
    for (uInt i = 1; i < ring.size(); ++i) {
        if (best < ring[i]) best = ring[i];
    }
    return best;
}

}
