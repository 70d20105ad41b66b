// rusticl 22.3: wrong result: a saturating conversion from long to uchar.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, int(0)) global 1 local 1
//@ expect out = 0
__kernel void k(__global uint *out, int a) {
    out[0] = convert_uchar_sat((long)a);
}
