#define _CRT_RAND_S // NOLINT(*-reserved-identifier): the C library asks for it
#include "os/process.h"
#include "os/clock.h"
#include "os/file.h"

#include <fcntl.h>
#include <gc/gc_mark.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

// The linker's marks round the program's variables.
// NOLINTNEXTLINE(*-reserved-identifier)
extern char __data_start__[], __data_end__[], __bss_start__[], __bss_end__[];

// Arguments are UTF-8 as they stand, and the C library is not to expand * in them.
int _dowildcard = 0; // NOLINT(*-reserved-identifier)

static bool has_reader, shows_output;
static UINT terminals_code_page;

static void restore_terminal(void) {
    fflush(NULL);
    SetConsoleOutputCP(terminals_code_page);
}

static bool is_open(FILE *stream) {
    return _fileno(stream) >= 0 && _get_osfhandle(_fileno(stream)) >= 0;
}

// A program that draws has no console of its own, so it borrows that of whoever started it. This
// runs before main, as --help and mistakes in the options are printed first of all.
__attribute__((constructor)) static void connect_streams(void) {
    bool has_console = GetConsoleWindow() || AttachConsole(ATTACH_PARENT_PROCESS);
    has_reader = has_console || is_open(stderr);
    if (!is_open(stdin)) freopen(has_console ? "CONIN$" : "NUL", "r", stdin);
    if (!is_open(stdout)) freopen(has_console ? "CONOUT$" : "NUL", "w", stdout);
    if (!is_open(stderr)) freopen(has_console ? "CONOUT$" : "NUL", "w", stderr);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // Without a buffer, a console may get the bytes of one character apart, and garbles them.
    shows_output = _isatty(_fileno(stdout)) && setvbuf(stdout, NULL, _IOFBF, 1 << 16) == 0;
    if (_isatty(_fileno(stderr))) setvbuf(stderr, NULL, _IOFBF, 1 << 16);
    terminals_code_page = GetConsoleOutputCP();
    if (terminals_code_page && SetConsoleOutputCP(CP_UTF8)) atexit(restore_terminal);
}

// Windows has no buffering by lines.
void ssc_os_end_line(FILE *stream) {
    if (shows_output || stream == stderr) fflush(stream);
}

// The linker has set the stack's size.
void ssc_os_prepare_process(size_t stack_size) {
    (void)stack_size;
}

// All of the stack is one reservation.
SscStack ssc_os_thread_stack(void) {
    MEMORY_BASIC_INFORMATION used = {0};
    VirtualQuery(&used, &used, sizeof used);
    uintptr_t lowest = (uintptr_t)used.AllocationBase;
    return (SscStack){lowest, (uintptr_t)used.BaseAddress + used.RegionSize - lowest};
}

size_t ssc_os_memory_size(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    GlobalMemoryStatusEx(&memory);
    return memory.ullTotalPhys;
}

void ssc_os_keep_freed_memory(void) {
}

uint64_t ssc_os_random_seed(void) {
    unsigned high = 0, low = 0;
    rand_s(&high);
    rand_s(&low);
    return (uint64_t)high << 32 | low;
}

static void push_variables(void) {
    GC_push_all(__data_start__, __data_end__);
    GC_push_all(__bss_start__, __bss_end__);
}

void ssc_os_prepare_collector(void) {
    GC_set_no_dls(1);
    GC_set_push_other_roots(push_variables);
}

void ssc_os_show_fault(const char *message) {
    if (!has_reader) MessageBoxA(NULL, message, NULL, MB_ICONERROR | MB_SETFOREGROUND);
}

double ssc_os_seconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}
