#line 1 "Box.tpp.in"
inline int one() { return 1; }
namespace app {
 template <class T>
 Same<T> Box<T>::get() const {
  return v * 3;
 }
}
