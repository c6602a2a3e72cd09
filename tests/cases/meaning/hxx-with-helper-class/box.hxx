struct Stats { int live; };
static Stats stats;
template <class T> void Pool<T>::add() { ++stats.live; }
template <class T> int Pool<T>::count() { return stats.live; }
