int base() { return 20; }
