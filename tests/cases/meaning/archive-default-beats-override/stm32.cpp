int baud() { return 115200; }
