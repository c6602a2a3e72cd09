extern "C" int __wrap_level() { return 9; }
