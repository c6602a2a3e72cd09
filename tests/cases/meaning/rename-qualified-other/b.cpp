#include "b.h"
#include "cfg.h"
static const int version=2;
template<class T> int fb(T x){ return version+cfg::get(); }
