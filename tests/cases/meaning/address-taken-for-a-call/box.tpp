#pragma once
template<class T> Fn pick(T t){ long a=t, b=a; Fn f=dflt; return a==b ? f : nullptr; }
