// rusticl 26.2: wrong result: mad_hi of zeros loses its addend.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, ushort(0)) global 1 local 1
//@ expect out = 1
__kernel void k(__global uint *out, ushort a) {
    out[0] = (ushort)mad_hi((int)(get_global_id(0) % 8), 0 - a / 2, 1);
}
