#pragma once
template <class T> struct Box { T v; int get() const; };
namespace u { struct Size{int n;}; }
const u::Size limit{1};
