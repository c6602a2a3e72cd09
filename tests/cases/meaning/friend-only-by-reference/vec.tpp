namespace num {
template <class T, int N> Vec<T, N> operator+(const Vec<T, N>& a, const Vec<T, N>& b) { return {a.x + b.x}; }
}
