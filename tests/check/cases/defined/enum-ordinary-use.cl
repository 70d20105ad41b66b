// defined: the type of these enums cannot show
//@ buffer out int[4]
//@ run k(out) global 1 local 1
//@ expect out = 2 298 1 0
typedef enum { A, B, C, WIDE = 300 } E;
enum Signed { LOW = -2, HIGH };
E next(E e) { return (e + 1) % 3; }
kernel void k(global int *out) {
    E e = next(B);
    enum Signed s = LOW;
    for (int i = 0; i < e; i++) out[0]++;
    switch (e) {
    case C: out[1] = (e | WIDE) & ~4;
    default: break;
    }
    out[2] = s - 1 < 0;
    out[3] = e == -1;
}
