int hook(){return 7;}
