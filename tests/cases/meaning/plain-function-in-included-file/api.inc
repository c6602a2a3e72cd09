int widthOfLong() { return Width<long>::value; }
