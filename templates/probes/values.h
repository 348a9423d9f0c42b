/* Included after probe.h in a copy that tells its values or its answers. Like that, it includes nothing, and its macros avoid `int`. */
/* A precompiled header may have it already. */
#ifndef MAZETRACE_CUT
#define MAZETRACE_CUT "\xe2\x80\xa6"

#ifdef __cplusplus
extern "C" {
#endif
/* Begins a value. */
void mazetrace_next(const char *before);
int mazetrace_has_room(void);
void mazetrace_words(const char *words);
/* `length` is negative for a text that ends with a zero. */
void mazetrace_quoted(const char *chars, long length, char mark);
void mazetrace_scalar(int kind, int size, ...);
/* Ends the event that has this letter, with the values that have been spelt. */
void mazetrace_tell(char letter, int number);
int mazetrace_can_read(const volatile void *address, unsigned long size);
/* What the register for results would hold if a function reached its end without a `return`. */
extern long long mazetrace_last_result;

/* A variable or a list, and what spells it. The rest is for that to read. */
struct mazetrace_thing {
    const void *address;
    void (*spell)(const struct mazetrace_thing *);
    long rows, cols;
    int kind, size;
};
void mazetrace_spell_scalar(const struct mazetrace_thing *scalar);
void mazetrace_spell_array(const struct mazetrace_thing *array);
void mazetrace_spell_rows(const struct mazetrace_thing *grid);
void mazetrace_spell_cells(const struct mazetrace_thing *list);
int mazetrace_cell_fits(void);
/* How long a list is sure to exist. */
enum { MAZETRACE_FOR_NOW, MAZETRACE_IN_CALL, MAZETRACE_GLOBAL };
void mazetrace_list(int site, int is_after, int life, struct mazetrace_thing list);
/* The running call lets go of its variables, holds each of those that it has now, and says that they are all. */
void mazetrace_let_go(void);
void mazetrace_hold(const char *name, struct mazetrace_thing variable);
void mazetrace_held(int is_last);
void mazetrace_shown(const char *name, struct mazetrace_thing variable);
/* A lab's call: an argument that it may change, the value that it returns, and its end. */
void *mazetrace_keep(struct mazetrace_thing argument);
void mazetrace_whole_value(void);
void mazetrace_done(void);
#define mazetrace_answer(...) do { \
    __typeof__(__VA_ARGS__) mazetrace_given = (__VA_ARGS__); \
    mazetrace_whole_value(), mazetrace_show(mazetrace_given), mazetrace_tell('A', 0); } while (0)
#ifndef __cplusplus

#define mazetrace_kind(value) \
    _Generic((value), _Bool: 'b', char: 'c', char *: 's', const char *: 's', unsigned char: 'u', unsigned short: 'u', \
             unsigned: 'u', unsigned long: 'u', unsigned long long: 'u', default: __builtin_classify_type(value))
#define mazetrace_show(value) mazetrace_scalar(mazetrace_kind(value), (signed)sizeof(value), value)
#define mazetrace_thing_of(address, spell, rows, cols, item) \
    (struct mazetrace_thing){(const void *)(address), spell, (long)(rows), (long)(cols), mazetrace_kind(item), (signed)sizeof(item)}
#define mazetrace_variable(name) mazetrace_thing_of(&(name), mazetrace_spell_scalar, 1, 1, name)
#define mazetrace_items_of(name) mazetrace_thing_of(name, mazetrace_spell_array, 1, mazetrace_length(name), (name)[0])
#define mazetrace_rows_of(name) \
    mazetrace_thing_of(name, mazetrace_spell_rows, mazetrace_length(name), mazetrace_length((name)[0]), (name)[0][0])
#define mazetrace_strip(list, count) mazetrace_thing_of(list, mazetrace_spell_cells, 1, count, (list)[0])
#define mazetrace_table(list, count) \
    mazetrace_thing_of(list, mazetrace_spell_cells, count, (count) ? mazetrace_length((list)[0]) : 0, (list)[0][0])
#define mazetrace_kept(shape, array) ((__typeof__(&(array)[0]))mazetrace_keep(mazetrace_##shape##_of(array)))
#define mazetrace_part(number, ...) __extension__({ \
    __auto_type mazetrace_operand = (__VA_ARGS__); \
    mazetrace_next("\t"), mazetrace_show(mazetrace_operand), mazetrace_tell('Q', number), mazetrace_operand; })

#else
}

/* Of the overloads that fit a value, the one with the highest rank is taken. */
template <int N> struct mazetrace_rank : mazetrace_rank<N - 1> {};
template <> struct mazetrace_rank<0> {};
#define mazetrace_show(value) mazetrace_spell(value, mazetrace_rank<7>())

inline void mazetrace_spell(mazetrace_other, mazetrace_rank<0>) { mazetrace_words("{" MAZETRACE_CUT "}"); }
template <class T> struct mazetrace_kind { enum { kind = __is_enum(T) ? 1 : 0 }; };
#define MAZETRACE_KIND(type, letter) template <> struct mazetrace_kind<type> { enum { kind = letter }; };
MAZETRACE_KIND(bool, 'b') MAZETRACE_KIND(char, 'c') MAZETRACE_KIND(char *, 's') MAZETRACE_KIND(const char *, 's')
MAZETRACE_KIND(signed char, 1) MAZETRACE_KIND(unsigned char, 1) MAZETRACE_KIND(short, 1) MAZETRACE_KIND(unsigned short, 1)
MAZETRACE_KIND(int, 1) MAZETRACE_KIND(long, 1) MAZETRACE_KIND(long long, 1)
MAZETRACE_KIND(unsigned, 'u') MAZETRACE_KIND(unsigned long, 'u') MAZETRACE_KIND(unsigned long long, 'u')
MAZETRACE_KIND(float, 8) MAZETRACE_KIND(double, 8) MAZETRACE_KIND(long double, 8)
template <class T> struct mazetrace_kind<T *> { enum { kind = 5 }; };
template <bool> struct mazetrace_if {};
template <> struct mazetrace_if<true> { typedef void yes; };

template <class T> auto mazetrace_spell(const T &value, mazetrace_rank<7>) -> typename mazetrace_if<mazetrace_kind<T>::kind != 0>::yes {
    mazetrace_scalar(mazetrace_kind<T>::kind, (int)sizeof value, value);
}
template <class T> auto mazetrace_spell(const T &text, mazetrace_rank<6>) -> decltype(typename T::traits_type(), mazetrace_quoted(text.c_str(), 0, 0)) {
    mazetrace_quoted(text.c_str(), (long)text.size(), '"');
}
template <class T> auto mazetrace_spell(const T &pair, mazetrace_rank<5>) -> decltype(pair.first, pair.second, void()) {
    mazetrace_words("{"), mazetrace_show(pair.first), mazetrace_words(", "), mazetrace_show(pair.second), mazetrace_words("}");
}
/* The library's containers have this type. The methods of a student's own are not run. */
template <class T> auto mazetrace_spell(const T &items, mazetrace_rank<4>) -> decltype(typename T::difference_type(), items.begin(), items.size(), void()) {
    const char *before = "";
    mazetrace_words("{");
    for (const auto &item : items) {
        if (!mazetrace_has_room()) break;
        mazetrace_words(before), mazetrace_show(item), before = ", ";
    }
    mazetrace_words("}");
}
/* An element of a vector of bool. */
template <class T> auto mazetrace_spell(const T &bit, mazetrace_rank<3>) -> decltype(((T &)bit).flip(), (bool)bit, void()) {
    mazetrace_show((bool)bit);
}

template <class T> struct mazetrace_span {
    typedef long difference_type;
    T *first, *last;
    T *begin() const { return first; }
    T *end() const { return last; }
    long size() const { return last - first; }
};
template <class T, __SIZE_TYPE__ N> mazetrace_span<const T> mazetrace_items(const T (&array)[N]) { return {array, array + N}; }
template <class T> auto mazetrace_items(const T &items) -> decltype(typename T::difference_type(), items.begin(), items.size(), items) { return items; }
template <class T, __SIZE_TYPE__ N> void mazetrace_spell(const T (&array)[N], mazetrace_rank<2>) { mazetrace_show(mazetrace_items(array)); }

template <class T> mazetrace_thing mazetrace_variable(const T &name) {
    return {&name, [](const mazetrace_thing *thing) { mazetrace_show(*(const T *)thing->address); }, 1, 1, 0, 0};
}
template <class T> mazetrace_thing mazetrace_array_of(const T *first, long count) {
    return {first, [](const mazetrace_thing *thing) {
        mazetrace_span<const T> items = {(const T *)thing->address, (const T *)thing->address + thing->cols};
        mazetrace_show(items);
    }, 1, count, 0, 0};
}
#define mazetrace_items_of(name) mazetrace_array_of(name, sizeof(name) / sizeof(name)[0])
#define mazetrace_rows_of(name) mazetrace_items_of(name)
template <class T> T &mazetrace_kept(T argument) {
    return *(T *)mazetrace_keep(mazetrace_variable(*new T(static_cast<T &&>(argument))));
}
template <class T> T &&mazetrace_part(int number, T &&operand) {
    mazetrace_next("\t"), mazetrace_show(operand), mazetrace_tell('Q', number);
    return static_cast<T &&>(operand);
}

template <class T> void mazetrace_table(const T &row, long) {
    mazetrace_next("\t");
    for (const auto &cell : mazetrace_items(row)) {
        if (!mazetrace_cell_fits()) break;
        mazetrace_show(cell);
    }
}
template <class T> auto mazetrace_table(const T &rows, int) -> decltype(mazetrace_items(*mazetrace_items(rows).begin()), void()) {
    for (const auto &row : mazetrace_items(rows)) mazetrace_table(row, 0L);
}
/* Strings are the rows of a grid only where the program names their characters. */
template <class T> auto mazetrace_words_or_table(const T &list, int) -> decltype((*mazetrace_items(list).begin()).c_str(), void()) {
    mazetrace_table(list, 0L);
}
template <class T> void mazetrace_words_or_table(const T &list, long) { mazetrace_table(list, 0); }
template <class T> void mazetrace_cells(const T &list, int indices) {
    if (indices == 2) mazetrace_table(list, 0);
    else mazetrace_words_or_table(list, 0);
}
template <class T> auto mazetrace_board(const T &list, int indices) -> decltype(mazetrace_items(list), mazetrace_thing()) {
    return {&list, [](const mazetrace_thing *thing) { mazetrace_cells(*(const T *)thing->address, thing->kind); },
            1, 1 + (long)mazetrace_items(list).size() / 2, indices, 0};
}
inline mazetrace_thing mazetrace_board(mazetrace_other, long) { return mazetrace_thing(); }
/* A pointer, with the length that its parameter was declared with. */
template <class T> mazetrace_thing mazetrace_board(T *first, long count, int indices) {
    return {first, [](const mazetrace_thing *thing) {
        mazetrace_span<T> items = {(T *)thing->address, (T *)thing->address + thing->cols};
        mazetrace_cells(items, thing->kind);
    }, 1, count, indices, 0};
}
#endif
#endif
