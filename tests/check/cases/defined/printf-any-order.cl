// Work-items may mix their characters.
//@ buffer out int[1]
//@ run k(out) global 3 local 3
//@ expect "[[21]][0]"
__kernel void k(__global int *out) { printf("[%d]", (int)get_global_id(0)); }
