#pragma once
namespace detail { template <class T> struct Width { enum { value = sizeof(T) }; }; }
template <class T> int Name<T>::size() const { return detail::Width<T>::value; }
template <> inline const char* Name<bool>::text() const { return "bool"; }
