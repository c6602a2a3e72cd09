#define TUNING 5
template <class T> int unused(T) { return TUNING; }
