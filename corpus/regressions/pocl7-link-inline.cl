// pocl 7.1: build refused: an inline definition is linked with its external one.
//@ case 1
//@ link f inline
//@ run k() global 1 local 1
void f(void) {}

__kernel void k(void) {}
