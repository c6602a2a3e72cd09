template <class T> class Range<T>::Cursor {
public:
    T at;
    T operator*() const { return at; }
    void operator++() { ++at; }
    bool operator!=(const Cursor& o) const { return at != o.at; }
};
template <class T> typename Range<T>::Cursor Range<T>::begin() const { return {first}; }
template <class T> typename Range<T>::Cursor Range<T>::end() const { return {last + 1}; }
