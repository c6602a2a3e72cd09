#pragma once
template <class T> struct Plug { Plug(); };
template <class T> typename T::Meta meta;
