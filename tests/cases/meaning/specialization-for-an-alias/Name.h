#include <stdint.h>
template<class T> struct Name{ static const char* text(){return "other";} };
template<class T> T id(T);
