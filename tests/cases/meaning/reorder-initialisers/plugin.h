#pragma once
int level(); inline int seen = level();
