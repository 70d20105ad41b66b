/* A ChaCha-style block function: each work-item mixes the key with its own counter. */
typedef unsigned int u32;
typedef struct { u32 key[8]; u32 nonce[3]; } secret_t;

#define ROTL(v, n) rotate((u32)(v), (u32)(n))
#define QUARTER(a, b, c, d)                       \
    do {                                          \
        a += b; d = ROTL(d ^ a, 16);              \
        c += d; b = ROTL(b ^ c, 12);              \
        a += b; d = ROTL(d ^ a, 8);               \
        c += d; b = ROTL(b ^ c, 7);               \
    } while (0)

__constant u32 SIGMA[4] = {0x61707865, 0x3320646e, 0x79622d32, 0x6b206574};

__kernel __attribute__((reqd_work_group_size(8, 1, 1)))
void keystream(__constant secret_t *secret, __global u32 *out, const u32 double_rounds) {
    u32 start[16], x[16];
    int i;
    for (i = 0; i < 4; i++) start[i] = SIGMA[i];
    for (i = 0; i < 8; i++) start[4 + i] = secret->key[i];
    start[12] = get_global_id(0);
    for (i = 0; i < 3; i++) start[13 + i] = secret->nonce[i];
    for (i = 0; i < 16; i++) x[i] = start[i];
    for (u32 r = 0; r < double_rounds; r++) {
        for (i = 0; i < 4; i++) QUARTER(x[i], x[4 + i], x[8 + i], x[12 + i]);
        for (i = 0; i < 4; i++) QUARTER(x[i], x[4 + (i + 1) % 4], x[8 + (i + 2) % 4], x[12 + (i + 3) % 4]);
    }
    for (i = 0; i < 16; i++) out[get_global_id(0) * 16 + i] = x[i] + start[i];
}
