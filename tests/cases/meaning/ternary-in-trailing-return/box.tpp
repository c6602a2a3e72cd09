#pragma once
template<int N> auto Buf<N>::get() -> Arr<N ? N : 1> { return {}; }
inline int d(double){return 2;}
