int one(){return 1;} int two(){return 2;} int three(){return 3;}
