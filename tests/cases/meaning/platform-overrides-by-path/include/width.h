#pragma once
template <class T> int width() { return sizeof(T); }
#include "width.inl"
