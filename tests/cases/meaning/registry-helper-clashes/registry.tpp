static bool add(){++total();return true;}
template<class T> bool Registry<T>::entry=add();
