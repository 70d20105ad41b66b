// rusticl 22.3: API error: clFinish does not wait for commands that were flushed.
//@ case 1
//@ marker event e1
//@ flush
