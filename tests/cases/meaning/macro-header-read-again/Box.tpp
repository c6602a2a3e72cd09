#include "quiet.h"
template<class T> int get(T) { return 1; }

