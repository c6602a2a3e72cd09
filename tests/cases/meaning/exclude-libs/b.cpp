int query(); void set(int);
int b(){ set(2); return query(); }
