extern int n; void trace(){ n=1; }
