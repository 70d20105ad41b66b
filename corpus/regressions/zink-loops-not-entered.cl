// zink 26.2: crash: three nested loops that are never entered.
//@ case 1
//@ buffer out uint[1]
//@ run k(out) global 1 local 1
//@ expect out = 0
__kernel void k(__global uint *out) {
    for (int i = 0; i < get_global_id(0); i++) {
        for (int j = 0; j < 2; j++) {
            for (; out[1];) {}
        }
    }
}
