#pragma once
#include "classes.h"
