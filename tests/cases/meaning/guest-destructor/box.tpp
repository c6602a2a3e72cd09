#include <cstdio>
struct State { int alive = 1; ~State() { std::puts("state goes"); } };
static State state;
template <class T> int Box<T>::get() { return state.alive; }
