#pragma once
inline const char* kind(double){ return "double"; }
inline const char* report(){ return kind(1); }
