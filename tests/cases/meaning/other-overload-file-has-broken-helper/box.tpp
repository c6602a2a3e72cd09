static std::vector<int> table() { return {1}; }
template<class T> int run(T t){ return table()[0]; }
