#pragma once
extern "C" int printf(const char*,...);
template<class T> struct Box { T get(); };
namespace fast{ inline constexpr auto round=[](double x){return (double)(int)x;}; } using namespace fast;
