/* Included before a student's C or C++ program. It includes nothing itself, so that no name of
   the standard library can clash with one of theirs. */
/* The mark comes before the test runs. Not `int`, which programs for online judges define as `long long`. */
#define mazetrace_test(mark, test) \
    ({ signed mazetrace_mark = mark, mazetrace_holds = test ? 1 : 0; mazetrace_at(mazetrace_mark + 1 + mazetrace_holds); mazetrace_holds != 0; })

#ifdef __cplusplus
extern "C" {
#endif
int mazetrace_at(int mark);
int mazetrace_bit(int index);
char *mazetrace_text(int index, const char *text, int first, int second);
int mazetrace_enter(int number, const char *format, ...);
/* `kind` is the letter for the value, or 0 if it is the number `value`. */
void mazetrace_give(int call, int line, char kind, long long value);
void mazetrace_leave(int *call);
#ifdef __cplusplus
}

inline void mazetrace_value(int call, int line, bool value, int) { mazetrace_give(call, line, value ? 't' : 'f', 0); }
template <class T> void mazetrace_value(int call, int line, T *value, int) { mazetrace_give(call, line, value ? 'o' : 'n', 0); }
template <class T> auto mazetrace_value(int call, int line, const T &value, int) -> decltype(value.empty(), void()) {
    mazetrace_give(call, line, value.empty() ? 'e' : 'o', 0);
}
template <class T> auto mazetrace_value(int call, int line, const T &value, int) -> decltype(value.has_value(), void()) {
    mazetrace_give(call, line, value.has_value() ? 'o' : 'n', 0);
}
template <class T> auto mazetrace_value(int call, int line, const T &value, int) -> decltype(value % 2, void()) {
    mazetrace_give(call, line, 0, (long long)value);
}
template <class T> void mazetrace_value(int call, int line, const T &, long) { mazetrace_give(call, line, 'o', 0); }

template <class T> auto mazetrace_whole(const T &value, int) -> decltype(value % 2, 0LL) { return (long long)value; }
template <class T> long long mazetrace_whole(const T &, long) { return 0; }
#endif
