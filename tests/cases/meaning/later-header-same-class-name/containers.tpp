#include "Box.h"
namespace lib {
template <class T> const char* Box<T>::kind() const { return describe(v); }
}
