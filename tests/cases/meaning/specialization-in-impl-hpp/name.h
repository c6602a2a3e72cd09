#pragma once
template <class T> struct Name { static const char* text() { return "generic"; } int size(); };
#ifdef NO_PRECOMPILE
#include "impl/name.hpp"
#endif
