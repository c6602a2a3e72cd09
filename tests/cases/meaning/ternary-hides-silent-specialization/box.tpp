#pragma once
template<int K> auto Buf<K>::get() -> Arr<K ? K : 1> { return {}; }
template<> inline int Name<long>::id(){return 7;}

