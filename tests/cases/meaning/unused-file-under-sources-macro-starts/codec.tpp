#include <cstdio>
template <> struct Width<long> { static constexpr int value = 8; };
static int banner = std::printf("codec %d %d\n", CODEC_BUFFER, Width<long>::value);
template <class T> int size_of() { return Width<T>::value; }
