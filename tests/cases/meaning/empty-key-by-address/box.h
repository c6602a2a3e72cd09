#pragma once
struct Key {};
constexpr Key width{};
int& slot(const Key& key);
template <class T> struct Box { int get(); };
