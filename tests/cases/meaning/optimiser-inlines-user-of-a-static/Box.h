template<class T> void twice();
