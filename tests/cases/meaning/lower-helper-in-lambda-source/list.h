#ifndef LIST_H
#define LIST_H
template <class T> struct List { T item; T& front(); };
#endif
