template <class T> std::string Option<T>::str() const { return text(value); }
