#pragma once
template <class T> T magnitude(T x);
