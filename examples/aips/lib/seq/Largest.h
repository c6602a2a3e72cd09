#ifndef SEQ_LARGEST_H
#define SEQ_LARGEST_H

#include <seq/Ring.h>

namespace seq {

template <class T>
T largest(Ring<T> const& ring);

}

#endif
