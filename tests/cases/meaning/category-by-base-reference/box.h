#pragma once
struct Category {};
struct IoCategory : Category {};
const IoCategory io{};
struct Error { const Category* c; Error(const Category& x) : c(&x) {} bool is(const Category& x) const { return c == &x; } };
template <class T> Error load(T);
