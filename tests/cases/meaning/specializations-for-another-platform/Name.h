#pragma once
template <class T> const char* name() { return "generic"; }
#ifdef ON_WINDOWS
#include "windows.inl"
#endif
