#pragma once
template<class T> struct B { int capacity=100; int get(); int initial(); };
