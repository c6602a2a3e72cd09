int base() { return 10; }
