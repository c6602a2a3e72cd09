#include <windows.h>
template <class T> int Timer<T>::tick() { return GetTickCount(); }
