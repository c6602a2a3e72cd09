#pragma once
template <class T> struct Box { int at(int); };
#ifdef BOX_HEADER_ONLY
template <class T> int Box<T>::at(int i) {
#if BOX_CHECKS
 if (i > 3) return -1;
#endif
 return i; }
#endif
