template <class T> T Mat<T>::largest() const { return std::max(rows[0].largest(), rows[1].largest()); }
