#include "def.inc"
template<class T> int get(T) { return 1; }
#include "undef.inc"
