template <class T> void note(T x) { std::printf("%s %d\n", *(volatile bool*)&sink.open ? "open" : "closed", (int)x); }
