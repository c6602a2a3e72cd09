#pragma once
struct Kind { const void* id() const { return this; } };
constexpr Kind timeout{};
template <class T> const void* fail(T);
