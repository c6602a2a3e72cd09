extern "C" int printf(const char*,...);
int api();
int main(){ printf("%d\n", api()); }//#include
