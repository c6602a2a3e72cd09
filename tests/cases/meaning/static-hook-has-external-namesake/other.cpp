struct Pt { int x; };
int hook(Pt) { return 2; }
