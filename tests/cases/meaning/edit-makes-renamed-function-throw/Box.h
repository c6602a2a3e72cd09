#pragma once
int step() asm("lib_v2");
template <class T> int run();
