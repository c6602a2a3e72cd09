#pragma once
template <class T> struct Tr { using type = int; };
template <class T> struct Box { int get(T); };
