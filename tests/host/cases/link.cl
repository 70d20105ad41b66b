// fails: rusticl
// The main file only declares the helper.
//@ link triple
//@ buffer v int[1] = 14
//@ run k(v) global 1
//@ expect v = 42
int triple(int x) { return 3 * x; }
__kernel void k(__global int *v) { v[0] = triple(v[0]); }
