#include "names.h"
template <class T> int new_id() { names.v.push_back(1); return names.v.size(); }
