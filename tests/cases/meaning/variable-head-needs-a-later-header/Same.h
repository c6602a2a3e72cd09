template <class T> using Same = T;
