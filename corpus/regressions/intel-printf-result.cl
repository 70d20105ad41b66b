// intel 2026.22: wrong result: printf returns the number of characters, not 0.
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
//@ expect "a"
__kernel void k(__global int *out) {
    out[0] = printf("%s", "a");
}
