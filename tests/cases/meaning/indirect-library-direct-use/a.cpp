int b();
int a() { return b(); }
