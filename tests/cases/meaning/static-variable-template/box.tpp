template <class T> static int live = 0;
template <class T> void Pool<T>::add() { ++live<T>; }
template <class T> int Pool<T>::count() { return live<T>; }
