#pragma once
template<class F> int ticket(F f);
#ifdef TICKET_IMPLEMENTATION
static int issued;
template<class F> int ticket(F f){ return ++issued+f(); }
#endif
