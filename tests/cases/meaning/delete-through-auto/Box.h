#pragma once
struct Widget;
Widget* makeWidget();
template <class T> struct Box { T v; T get() const; };

