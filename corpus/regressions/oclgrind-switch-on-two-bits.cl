// oclgrind 21.10: wrong result: a switch on a masked value.
//@ case 1
//@ buffer out uint[1]
//@ run k(out, uint(3893462577)) global 1 local 1
//@ expect out = 0
__kernel void k(__global uint *out, uint a) {
    uint b = 1u;
    switch (a & 3u) {
    case 1:
        b = 0u;
    case 2:
        b = 0u;
    }
    out[0] = b;
}
