inline int one() { return 1; }
namespace app {
 template <class T>
 RESULT(T) Box<T>::get() const {
  return v * 3;
 }
}
