namespace num {
template <class U> Ratio<U> operator+(const Ratio<U>& a, const Ratio<U>& b) { return {a.n + b.n}; }
}
