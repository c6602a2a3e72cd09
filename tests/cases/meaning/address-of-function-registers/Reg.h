int enrol(int);
template<class T> void ensure();
