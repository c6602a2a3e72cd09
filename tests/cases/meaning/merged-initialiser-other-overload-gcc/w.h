#pragma once
int weight(int);
