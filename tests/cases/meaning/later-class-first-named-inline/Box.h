#pragma once
extern "C" int printf(const char*, ...);
struct Base {}; char probe(void*); long probe(Base*);
template<class T> struct Box { char a[sizeof(probe((T*)0))]; int size(); };
