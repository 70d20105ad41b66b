// exit 4: not-comparable uninitialised-private
kernel void k(global int *o, int mode) {
    int v;
    if (mode == 77) v = 1;
    o[get_global_id(0)] = v;
}
