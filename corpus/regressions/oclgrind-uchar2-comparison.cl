// oclgrind 21.10: wrong result: vector comparison, with a store of 8 or 16 bits.
//@ case 1
//@ buffer out char[2]
//@ run k(out) global 1 local 1
//@ expect out = -1
__kernel void k(__global char2 *out) {
    out[0] = (uchar2)(get_global_id(0)) < (uchar2)(1);
}
