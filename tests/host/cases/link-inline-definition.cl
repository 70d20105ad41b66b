// fails: pocl3 pocl5 pocl6 pocl7 rusticl
// The main file has an inline definition of the helper, and another file its external one.
//@ link triple inline
//@ buffer v int[1] = 14
//@ run k(v) global 1
//@ expect v = 42
int triple(int x) { return 3 * x; }
__kernel void k(__global int *v) { v[0] = triple(v[0]); }
