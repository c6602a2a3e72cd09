#pragma once
extern "C" int printf(const char*,...);
namespace library{ template<class T> struct Name{ static int id(){return 0;} }; }
