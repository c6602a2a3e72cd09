#pragma once
template <class T> struct Out { template <class U> int put(U) { return 1; } };
