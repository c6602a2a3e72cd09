bool enabled() { return false; }
