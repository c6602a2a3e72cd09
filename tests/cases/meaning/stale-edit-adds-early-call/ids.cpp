#include "ids.h"
static int last = first_id();
template <class T> T next_id() { return ++last; }
