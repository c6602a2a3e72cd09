#pragma once
template <class A, class B> auto plus(A a, B b);
