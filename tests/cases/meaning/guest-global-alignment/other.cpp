#include "codec.h"
int raw(); extern int table[4];
char first = 1;
alignas(Align<long>::value) char buffer[4] = {1};
char* volatile at = buffer;
int value = (unsigned long)at % 4096 == 0;
int other() { return next<char>(); }
