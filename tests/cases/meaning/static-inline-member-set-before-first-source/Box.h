int seed();
template<class T> struct Box{ static T get(); };
