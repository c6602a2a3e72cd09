#pragma once
template <class T> int calc(const T&, unsigned) { return pick(1.5); }
