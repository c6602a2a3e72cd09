#include <iostream>
#include <mutex>
#include "Box.h"
struct Any{template<class T> Any(T){}};
std::ostream& operator<<(std::ostream& o,Any){return o<<"?";}
int main(){Box<int>().get(1);std::cout<<std::chrono::seconds(3)<<"\n";}
