// nvidia 580.178: wrong result: a char that is converted to ushort and widened keeps its sign.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, char(-1)) global 1 local 1
//@ expect out = 65535
__kernel void k(__global uint *out, char a) {
    out[0] = convert_ushort((char)convert_long(a));
}
