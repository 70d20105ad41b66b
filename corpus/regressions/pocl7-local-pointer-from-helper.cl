// pocl 3.1 and 7.1: wrong result: a store through a __local pointer that a helper returns is lost.
//@ case 1
//@ buffer memory uint[36] = 2774143540 2774143540 2774143540 2774143540 2774143540 2774143540 2774143540 2774143540 2774143540 0 0 0 0 0 0 0 0 0
//@ run memset0_128(memory) global 8 local 4
//@ expect memory = 0
__attribute__((noinline)) static __local uint4 *element(__local uint4 *base, int at) {
    return base + at;
}

__kernel void memset0_128(__global uint4 *memory) {
    __local uint4 slots2[4];
    element(slots2, get_local_id(0))[0] = (uint4)(0);
    memory[get_global_id(0)] = slots2[get_local_id(0)];
}
