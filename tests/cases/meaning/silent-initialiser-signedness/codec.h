#pragma once
template <class T> struct Storage { using type = signed char; };
template <class T> int size_of();
