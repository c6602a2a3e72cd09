#pragma once
#define WIDTH(T,n) template<> struct Width<T>{ static constexpr int value=n; };
