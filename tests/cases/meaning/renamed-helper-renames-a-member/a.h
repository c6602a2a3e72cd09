#pragma once
template<class T> const char* first(T);
