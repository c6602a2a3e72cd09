#pragma once
template <class T> int run(T) { static int n; return ++n; }
