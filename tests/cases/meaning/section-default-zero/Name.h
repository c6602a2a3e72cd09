#pragma once
template <class T> struct Name { static const char* text() { return "generic"; } static const char* hidden(); };
#ifndef NAME_IMPLEMENTATION
#define NAME_IMPLEMENTATION 0
#endif
#if NAME_IMPLEMENTATION
template <class T> const char* Name<T>::hidden() { return "h"; }
template <> struct Name<bool> { static const char* text() { return "special"; } };
#endif
