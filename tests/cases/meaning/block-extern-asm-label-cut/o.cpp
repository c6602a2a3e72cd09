extern "C" int real_k(){return 2;}
int k(){return 1;}
