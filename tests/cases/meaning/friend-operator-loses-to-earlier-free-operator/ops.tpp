#pragma once
template <class U> int operator*(const Vec<U>&, const Vec<U>&) { return pick(1.5); }
