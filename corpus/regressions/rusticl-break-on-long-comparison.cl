// rusticl 22.3: wrong result: a break on a comparison of an int counter with a long.
//@ case 1
//@ buffer out uint[2]
//@ run k(out) global 2 local 2
//@ expect out = 2
__kernel void k(__global uint *out) {
    int a = 0;
    for (; ++a;)
        if (1L < a)
            break;
    out[get_global_id(0)] = a;
}
