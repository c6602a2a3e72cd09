#pragma once
extern "C" int printf(const char*, ...);
struct Base {}; template<class> struct Impl; template<> struct Impl<int>;
char probe(void*); long probe(Base*);
template<class T> struct Box { char a[sizeof(probe((T*)0))]; int size(); };
