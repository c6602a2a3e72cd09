#ifndef HASH_H
#define HASH_H
template <class T> unsigned hash_of(const T&);
#endif
