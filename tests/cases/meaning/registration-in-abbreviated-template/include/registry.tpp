void enrol(auto value) { (void)&Registry<decltype(value)>::entry; }
