#pragma once
template <class T> T Box<T>::get() const { return v; }
namespace std { namespace chrono {
template <> struct duration_values<Ticks> { static constexpr Ticks max() { return 9999; } };
} }
