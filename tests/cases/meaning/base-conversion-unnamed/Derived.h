#pragma once
struct Derived : Base {};
