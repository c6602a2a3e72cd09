inline int count=0;
template<class T> int next_id(){return ++count;}
