int raw() { return 200; }
int table[4] = {10, 11, 12, 13};
int low = 1, high = 9;
