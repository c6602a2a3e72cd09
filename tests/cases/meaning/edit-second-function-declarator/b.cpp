int d(double){return 2;}
