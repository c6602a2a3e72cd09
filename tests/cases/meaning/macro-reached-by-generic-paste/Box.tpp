#undef OPT_SIZE
#define OPT_SIZE 2
template<class T> int get(T) { return 1; }

