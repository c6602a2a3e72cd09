#pragma once
template <class T> struct Name { static const char* text() { return "generic"; } };
#ifdef USE_SIMPLE_NAMES
template <> struct Name<bool> { static const char* text() { return "special"; } };
#endif
