#include <cstdio>
struct Stats { int live = 0; Stats() { std::puts("open"); } ~Stats() { std::puts("close"); } };
Stats stats;
template <class T> void Pool<T>::add() { ++stats.live; }
template <class T> int Pool<T>::count() { return stats.live; }
