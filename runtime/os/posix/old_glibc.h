// Goes before all C of `--target linux`. glibc 2.35 gave these functions new versions, and a
// program that named those would not start on 2.34.
#pragma once

#ifdef __x86_64__
__asm__(".symver hypot, hypot@GLIBC_2.2.5\n.symver hypotf, hypotf@GLIBC_2.2.5");
#endif
