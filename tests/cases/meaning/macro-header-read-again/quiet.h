#undef LOG
#define LOG(x) (void)0
