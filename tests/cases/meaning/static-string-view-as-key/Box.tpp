template<class T> std::string_view find(T) { return none(); }
