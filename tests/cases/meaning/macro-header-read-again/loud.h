#undef LOG
#define LOG(x) printf(x)
