inline int Arena::take(int bytes) { return used += bytes; }
template <class T> int Arena::place() { return take(sizeof(T)); }
