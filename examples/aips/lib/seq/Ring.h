#ifndef SEQ_RING_H
#define SEQ_RING_H

#include <vector>

namespace seq {

typedef unsigned int uInt;

// The newest values of a series, oldest first.
template <class T>
class Ring {
public:
    explicit Ring(uInt capacity);
    void add(T const& value);
    uInt size() const;
    T const& operator[](uInt index) const;

private:
    std::vector<T> values_;
    uInt capacity_;
    uInt oldest_;
};

}

#endif
