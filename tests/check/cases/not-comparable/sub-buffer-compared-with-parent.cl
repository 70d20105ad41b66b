// not-comparable: address-dependent
// On most devices these are one address.
//@ buffer out int[1]
//@ buffer whole int[36]
//@ subbuffer tail of whole at 128
//@ run k(out, whole, tail) global 1 local 1
kernel void k(global int *out, global const int *whole, global const int *tail) {
    out[0] = whole + 33 == tail + 1; // here
}
