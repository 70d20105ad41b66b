// rusticl 22.3: API error: the unmap of a nonblocking map that has not run yet.
//@ case 1
//@ buffer out uchar[1]
//@ map out size 1 as m1 write nonblocking
//@ unmap m1
//@ expect out = 0
