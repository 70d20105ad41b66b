// rusticl 22.3: crash: a selection between a constant and a char argument.
//@ case 1
//@ buffer out char[1]
//@ run k(out, char(0)) global 1 local 1
//@ expect out = 0
__kernel void k(__global char *out, char a) {
    out[0] = get_global_id(0) ? 1 : a;
}
