/* Linked into a student's C or C++ program. The probes in its copy call these functions. */
#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *events;
static int calls, depth, returned;

/* When malloc fails, a program gives up or crashes on the null pointer. Only errno then says why. */
__attribute__((destructor)) static void tell_of_no_memory(void) {
    if (errno == ENOMEM) fputs("\nmazetrace: out of memory\n", stderr);
}

#ifndef _WIN32
static void on_bad_address(int number) {
    (void)number;
    tell_of_no_memory();
}
#endif

/* 101 puts it before the constructors of the student's own globals. */
__attribute__((constructor(101))) static void start(void) {
    events = fopen(getenv("MAZETRACE_EVENTS"), "a");
    /* Line by line, because a crash would lose whatever is buffered. */
    setvbuf(events, NULL, _IOLBF, 1024);
    fputs("S\n", events);
#ifndef _WIN32
    /* The handler runs once. The same access then fails again, and ends the program as it would have. */
    struct sigaction action = {.sa_handler = on_bad_address, .sa_flags = SA_RESETHAND};
    sigaction(SIGSEGV, &action, NULL);
#endif
}

int mazetrace_bit(int index) { return getenv("MAZETRACE_MAZE")[index] == '1'; }

char *mazetrace_text(int index, const char *text, int first, int second) {
    char *copy = strcpy(malloc(strlen(text) + 1), text);
    for (char *at = copy; *at; at++) {
        if (*at == first || *at == second) *at = (char)(mazetrace_bit(index++) ? first : second);
    }
    return copy;
}

int mazetrace_enter(int number, const char *format, ...) {
    int is_last = calls == atoi(getenv("MAZETRACE_CALLS"));
    if (is_last || depth == atoi(getenv("MAZETRACE_DEPTH"))) {
        fputs(is_last ? "B\n" : "D\n", events);
        _Exit(0);
    }
    depth++;
    fprintf(events, "E %d %d", ++calls, number);
    va_list values;
    va_start(values, format);
    vfprintf(events, format, values);
    va_end(values);
    fputc('\n', events);
    return calls;
}

void mazetrace_give(int call, int line, char kind, long long value) {
    returned = call;
    if (kind) fprintf(events, "R %d %d %c\n", call, line, kind);
    else fprintf(events, "R %d %d %lld\n", call, line, value);
}

void mazetrace_leave(int *call) {
    depth--;
    if (returned != *call) fprintf(events, "L %d\n", *call);
}
