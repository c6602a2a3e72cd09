#pragma once
template <class T> const char* show(T v);
