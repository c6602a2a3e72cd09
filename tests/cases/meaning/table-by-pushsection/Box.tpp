template <class T> int Box<T>::get() { asm volatile(".pushsection probes,\"a\"; .long %c0; .popsection" :: "i"(sizeof(T))); return 1; }
