#include "hook.h"
template<class T> int hook(T){return 2;}
template int hook(int);
