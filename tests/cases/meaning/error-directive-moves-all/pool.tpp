#ifndef POOL_SIZE
#error include config.h first
#endif
template<class T> int pool(){return POOL_SIZE;}
