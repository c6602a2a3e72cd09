template <class T> int Client<T>::attempts(const Context& c) { return c.get(retries); }
