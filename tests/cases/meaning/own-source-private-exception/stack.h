#pragma once
extern "C" int printf(const char*,...);
template<class T> void visit();
int guarded(void(*)());
