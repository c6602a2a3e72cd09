#pragma once
template <class T> struct Store { int put(T); };
