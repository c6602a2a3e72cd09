#include "reg.h"
template <class T> struct Reg<T*> { static bool entry; };
template <class T> bool Reg<T*>::entry = false;
bool other() { return Reg<int*>::entry; }
