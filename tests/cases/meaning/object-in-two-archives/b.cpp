int u(); int b(){return u();}
