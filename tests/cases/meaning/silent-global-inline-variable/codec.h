#pragma once
template <class T> struct Width { static constexpr int value = 4; };
template <class T> int size_of();
