#pragma once
struct Log { int lines = 0; };
