#include "hook.h"
template<class T> int hook(T){return 1;}
template int hook(int);
