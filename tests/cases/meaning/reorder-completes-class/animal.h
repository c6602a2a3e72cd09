#pragma once
struct Animal{}; struct Dog;
inline const char* kind(void*){return "thing";} inline const char* kind(Animal*){return "animal";}
