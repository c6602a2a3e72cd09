#pragma once
#define RESULT(T) Same<T>
namespace app { template <class T> struct Box { T v; T get() const; }; }
