#pragma once
inline const char* kind(double){return "real";}
