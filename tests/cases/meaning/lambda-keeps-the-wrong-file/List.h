#pragma once
struct List { int a = 1; };
template <class F> void visit(const List&, F f);
