#pragma once
template<class T> const char* label(const T&);
