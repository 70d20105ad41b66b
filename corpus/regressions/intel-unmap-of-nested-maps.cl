// intel 2026.22: API error: the unmap of one of two read mappings at one address is refused.
//@ case 1
//@ buffer out uchar[2]
//@ map out size 2 as m1 read
//@ map out at 1 size 1 as m2 read
//@ unmap m2
//@ map out size 1 as m3 read
//@ unmap m1
//@ unmap m3
//@ expect out = 0
