template <class T> struct Box { const char* show(); };
