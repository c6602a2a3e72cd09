template<class T> auto pick(T t,int)->decltype(t.get()){return t.get();}
template<class T> int pick(T,long){return -1;}
template<class T> int call(T t){return pick(t,0);}
