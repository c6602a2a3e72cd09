template<class T> void Box<T>::reset(){ handler = T::fallback(); }
