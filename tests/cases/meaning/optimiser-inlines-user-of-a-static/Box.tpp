template<class T> void twice(){ T a; a.run(); a.run(); }
