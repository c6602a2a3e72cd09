#include <seq/Ring.h>

namespace seq {

template <class T>
Ring<T>::Ring(uInt capacity) : capacity_(capacity), oldest_(0) {}

template <class T>
void Ring<T>::add(T const& value) {
    if (values_.size() < capacity_) {
        values_.push_back(value);
    } else {
        values_[oldest_] = value;
        oldest_ = (oldest_ + 1) % capacity_;
    }
}

template <class T>
uInt Ring<T>::size() const {
    return values_.size();
}

template <class T>
T const& Ring<T>::operator[](uInt index) const {
    return values_[(oldest_ + index) % values_.size()];
}

}
