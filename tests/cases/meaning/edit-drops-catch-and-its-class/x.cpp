#include "box.h"
Error::~Error(){}
