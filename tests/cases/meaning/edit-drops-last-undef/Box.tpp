inline int one() { return 1; }
#define STEP 2
template <class T> int Box<T>::get() const { return v * STEP; }
#undef STEP
#define STEP 2
template <class T> int Box<T>::put() const { return v + STEP; }
#undef STEP
