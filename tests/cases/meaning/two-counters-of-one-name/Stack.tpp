namespace stacks { static int count = 0; }
template <class T> int Stack<T>::size() const { return n + ++stacks::count; }
