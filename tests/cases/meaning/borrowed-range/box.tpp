#pragma once
template<class T> T Box<T>::get(){ return 1; }
template<class T> inline constexpr bool std::ranges::enable_borrowed_range<View<T>> = true;
