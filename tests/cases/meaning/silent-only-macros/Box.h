#pragma once
template <class T> struct Name { const char* text() const { return "generic"; } };
#define NAME(T) template <> inline const char* Name<T>::text() const { return #T; }
