#pragma once
extern "C" int printf(const char*,...);
static int dflt(){ return 1; }
using Fn=int(*)();
template<class T> Fn pick(T);
