extern "C" int printf(const char*,...);
int a(); int main(){ printf("%d\n", a()); }
