// intel 2026.22: wrong result: printf of a character returns 1.
// twin of: intel-printf-result.cl
//@ case 1
//@ buffer out int[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
//@ expect "\001"
__kernel void k(__global int *out) {
    out[0] = printf("%c", 1);
}
