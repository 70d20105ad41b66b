// intel 2026.22: wrong result: a subtraction in a loop that an id bounds becomes an addition.
//@ case 1
//@ buffer out uint[2]
//@ run k(uint(3), out) global 2 local 2
//@ expect out = 0 4294967294
__kernel void k(uint a, __global uint *out) {
    uint b = get_global_id(0);
    uint c = 0u;
    for (uint i = 0; i < a; i++)
        for (uint j = 0; j < b; j++)
            c -= 2u & i;
    out[get_global_id(0)] = c;
}
