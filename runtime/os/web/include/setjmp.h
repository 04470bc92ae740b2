// The C library has no setjmp. clang lowers these two to JavaScript's exceptions, with ../jump.c.
#pragma once

typedef unsigned long jmp_buf[1];

__attribute__((returns_twice)) int setjmp(jmp_buf place);
_Noreturn void longjmp(jmp_buf place, int value);
