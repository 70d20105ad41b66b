// nvidia 580.178: wrong result: the bits of a truth value converted to float are 1.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, uint(1), uint(0), ulong(0)) global 1 local 1
//@ expect out = 1065353216
__kernel void k(__global uint *out, uint a, uint b, ulong c) {
    uint d = ~(a < 1) & (b <= 0);
    ulong e = c;
    if (convert_int_sat((float)d))
        e = as_uint((float)d);
    out[0] = e;
}
