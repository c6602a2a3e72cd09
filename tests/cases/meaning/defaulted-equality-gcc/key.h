#pragma once
template <class T> struct Key { T a; bool operator==(const Key&) const; };
