#pragma once
extern "C" int printf(const char*,...);
template<class T> bool enrol(){printf("enrolled\n");return true;}
template<class T> struct Box{Box();};
