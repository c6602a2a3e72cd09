#pragma once
template <class T, class = void> struct Small { static constexpr bool value = false; };
template <class T> struct Small<T, decltype(void(sizeof(T)))> { static constexpr bool value = sizeof(T) <= 8; };
template <class T> struct Box { static constexpr bool inlined = Small<T>::value; const char* where() const; };
