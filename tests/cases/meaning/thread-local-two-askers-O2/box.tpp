template <class T> thread_local std::string Log<T>::prefix = "p:";
