#pragma once
template <class T> const char* here() { return __FILE__; }
template <class T> const char* where();
