/* Included after probe.h in a copy that tells its values. Like that, it includes nothing, and its macros avoid `int`. */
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
/* Whether a list is due to be shown. If so, its rows and cells follow, and then its end. */
int mazetrace_list(int site, const void *address, int is_after, long length);
int mazetrace_cell_fits(void);
void mazetrace_list_end(void);
#ifndef __cplusplus

#define mazetrace_show(value) \
    mazetrace_scalar(_Generic((value), _Bool: 'b', char: 'c', char *: 's', const char *: 's', unsigned: 'u', \
                              unsigned long: 'u', unsigned long long: 'u', default: __builtin_classify_type(value)), \
                     (signed)sizeof(value), value)
#define mazetrace_row(items, count) \
    mazetrace_next("\t"); \
    for (long mazetrace_col = 0; mazetrace_col < (long)(count) && mazetrace_cell_fits(); mazetrace_col++) mazetrace_show((items)[mazetrace_col]);
#define mazetrace_strip(site, list, is_after, count) \
    if ((count) && mazetrace_list(site, list, is_after, count)) { mazetrace_row(list, count) mazetrace_list_end(); }
#define mazetrace_table(site, list, is_after, count) \
    if ((count) && mazetrace_length((list)[0]) && mazetrace_list(site, list, is_after, (count) * mazetrace_length((list)[0]))) { \
        for (long mazetrace_at_row = 0; mazetrace_at_row < (long)(count); mazetrace_at_row++) { \
            mazetrace_row((list)[mazetrace_at_row], mazetrace_length((list)[0])) \
        } \
        mazetrace_list_end(); \
    }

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
template <class T> auto mazetrace_spell(const T &text, mazetrace_rank<6>) -> decltype(mazetrace_quoted(text.c_str(), 0, 0)) {
    mazetrace_quoted(text.c_str(), (long)text.size(), '"');
}
template <class T> auto mazetrace_spell(const T &pair, mazetrace_rank<5>) -> decltype(pair.first, pair.second, void()) {
    mazetrace_words("{"), mazetrace_show(pair.first), mazetrace_words(", "), mazetrace_show(pair.second), mazetrace_words("}");
}
template <class T> auto mazetrace_spell(const T &items, mazetrace_rank<4>) -> decltype(items.begin(), items.size(), void()) {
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

/* A pointer, with the length that its parameter was declared with. */
template <class T> struct mazetrace_span {
    T *first, *last;
    T *begin() const { return first; }
    T *end() const { return last; }
    long size() const { return last - first; }
};
template <class T> mazetrace_span<T> mazetrace_items(T *first, long count) { return {first, first + count}; }
template <class T, __SIZE_TYPE__ N> mazetrace_span<const T> mazetrace_items(const T (&array)[N]) { return {array, array + N}; }
template <class T> auto mazetrace_items(const T &items) -> decltype(items.begin(), items.size(), items) { return items; }
template <class T> const void *mazetrace_address(const T &list) { return &list; }
template <class T> const void *mazetrace_address(const mazetrace_span<T> &list) { return list.first; }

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
template <class T> auto mazetrace_board(int site, const T &list, int is_after, int indices) -> decltype(mazetrace_items(list), void()) {
    if (!mazetrace_list(site, mazetrace_address(list), is_after, (long)mazetrace_items(list).size())) return;
    if (indices == 2) mazetrace_table(list, 0);
    else mazetrace_words_or_table(list, 0);
    mazetrace_list_end();
}
inline void mazetrace_board(int, mazetrace_other, long, long) {}
#endif
