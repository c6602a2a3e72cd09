#pragma once
template <class T> struct Box;
enum { seven = 7 };
