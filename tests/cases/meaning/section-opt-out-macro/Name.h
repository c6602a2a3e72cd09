#pragma once
template <class T> struct Name { static const char* text() { return "generic"; } };
template <> struct Name<char> { static const char* text() { return "special"; } };
#ifndef NAME_NO_IMPLICIT_BOOL
template <> struct Name<bool> { static const char* text() { return "special"; } };
#endif
