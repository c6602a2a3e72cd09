int query(); void set(int);
int a(){ set(1); return query(); }
