#pragma once
const int blockSize = 16;
namespace lib {
template <class T> struct Box { T v; T get() const; };
}
