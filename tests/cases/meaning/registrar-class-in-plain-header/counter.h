#pragma once
extern "C" int printf(const char*,...);
struct Counter{ Counter(){ printf("registered\n"); } };
