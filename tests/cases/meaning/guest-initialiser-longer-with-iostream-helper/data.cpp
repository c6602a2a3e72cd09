int raw() { return 4; }
