namespace ids { static int count = 0; }
template <class T> int new_id() { return ++ids::count; }
