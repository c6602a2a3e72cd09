template<class T> int Handle<T>::size() { return sizeof v; }

