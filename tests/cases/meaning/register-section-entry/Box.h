#pragma once
extern "C" int printf(const char*,...);
template<class T> bool enrol(){printf("enrolled\n");return true;}
struct En{const char*n;}; extern "C" En __start_plug[] __attribute__((weak)), __stop_plug[] __attribute__((weak)); template<class T> struct Box{Box(); static En e;};
