#pragma once
static const int started = __COUNTER__;
