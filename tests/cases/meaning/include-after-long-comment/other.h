inline int scale(double){return 2;}
