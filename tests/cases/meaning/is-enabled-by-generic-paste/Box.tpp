#define HAVE_SIMD ~, 1
template<class T> int get(T) { return 1; }

