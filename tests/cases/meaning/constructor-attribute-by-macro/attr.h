#pragma once
#define AT_START __attribute__((constructor))
