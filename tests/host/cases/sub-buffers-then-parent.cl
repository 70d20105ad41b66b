// fails:
//@ buffer parent int[1024] = iota
//@ host back int[4]
//@ subbuffer first of parent size 2044
//@ subbuffer second of parent at 2048 size 2044
//@ run k(first, second) global 511
//@ finish
//@ release first
//@ release second
//@ read parent at 2036 to back
//@ expect back = -1533 -1534 511 512
__kernel void k(__global int *a, __global int *b) { a[get_global_id(0)] -= 2 * b[get_global_id(0)]; }
