#pragma once
template<class T> struct B { int get(); };
