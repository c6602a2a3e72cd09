#pragma once
struct Tree { int b = 2; };
template <class F> void visit(const Tree&, F f);
