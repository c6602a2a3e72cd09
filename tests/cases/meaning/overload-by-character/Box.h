#pragma once
template <class T> struct Box { T v; T get() const; };
template <char C> struct Flag {};
template <char C, class T> int fmt(Flag<C>, T) { return 1; }
template <class T> int fmt(Flag<'d'>, T);
