#pragma once
namespace detail{ template<class T> constexpr int bits(){return sizeof(T);} }
template<> struct Width<long>{ static constexpr int value=detail::bits<long>(); };
