#pragma once
struct Item{int a;};
