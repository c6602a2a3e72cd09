int b();
int relay() { return b(); }
