template<class T> int pool(){return std::string("abc").size()+pool_size;}
