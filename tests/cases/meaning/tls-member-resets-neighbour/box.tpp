template <class T> int Box<T>::get() { return Log::tag.size(); }
