struct A{};
int hook(A){ return 99; }
