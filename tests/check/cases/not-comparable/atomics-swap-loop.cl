// not comparable: atomic-order
// The plain read is only the first guess of a compare-and-swap loop.
//@ buffer out int[8]
//@ buffer in int[8] readonly = iota
//@ run k(out, in) global 4 local 4
__kernel void k(__global int *out, __global const int *in) {
    int seen = out[0], guess;
    do {
        guess = seen;
        seen = atomic_cmpxchg(out, guess, guess * 2 + get_global_id(0) + 1); // here
    } while (seen != guess);
}
