#pragma once
// Large headers make it worth while to compile the instances of two programs together.
