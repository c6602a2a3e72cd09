#pragma once
template <class T> int run(T) { return sizeof(T); }
