#pragma once
#include <map>
template <class T> struct Key {};
constexpr Key<int> retries{};
constexpr Key<int> timeout{};
struct Context {
  std::map<const void*, int> values;
  template <class T> void set(const Key<T>& k, T v) { values[&k] = v; }
  template <class T> T get(const Key<T>& k) const { auto i = values.find(&k); return i == values.end() ? -1 : i->second; }
};
template <class T> struct Client { int attempts(const Context&); };
