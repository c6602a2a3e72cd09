#pragma once
int weight(unsigned);
