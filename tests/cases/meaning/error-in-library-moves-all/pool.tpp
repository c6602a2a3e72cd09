struct Slot { std::pair<Item,int> p; };
template<class T> int pool(){return sizeof(Slot);}
