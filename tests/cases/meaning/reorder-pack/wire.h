#pragma once
struct Wire { char tag; int value; int more; };
