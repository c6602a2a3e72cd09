#pragma once
#define POOL_SIZE 8
