#pragma once
#include <cstdio>
template <class T> struct Name { static const char* text() { return "generic"; } static const char* hidden(); };
#ifdef NAME_IMPLEMENTATION
template <class T> const char* Name<T>::hidden() { return "h"; }
template <> struct Name<bool> { static const char* text() { return "special"; } };
#endif
