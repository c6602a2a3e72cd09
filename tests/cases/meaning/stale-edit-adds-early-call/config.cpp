int new_handle();
int open_log() { return -1; }
int log_handle = open_log();
