const int table[] = {1, 22, 333};
