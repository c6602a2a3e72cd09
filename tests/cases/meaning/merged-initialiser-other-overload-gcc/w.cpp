int weight(int) { return 1; }
int weight(unsigned) { return 2; }
