// Three launches, a struct by value, a null pointer, padding in the result, and a NaN with a payload.
//@ buffer pairs uchar[16] = 9
//@ buffer sum int[1]
//@ buffer bits float[2]
//@ run fill(pairs, bytes(0500000007000000), null) global 2
//@ run add(sum, pairs, bits) global 1
//@ run add(sum, pairs, bits) global 1
struct Pair { char tag; int value; };
__kernel void fill(__global struct Pair *pairs, struct Pair given, __global int *none) {
    given.value += none == 0;
    pairs[get_global_id(0)] = given;
}
__kernel void add(__global int *sum, __global struct Pair *pairs, __global uint *bits) {
    *sum += pairs[1].value + pairs[0].tag;
    bits[0] = 0x7fc01234;
}
