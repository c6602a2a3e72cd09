template <> struct Width<long> { static constexpr int value = 8; };
static int banner = std::printf("codec %d\n", Width<long>::value);
template <class T> int size_of() { return Width<T>::value; }
