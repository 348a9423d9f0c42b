/* Part of probe.c. Spells values and lists for a run that tells them. `src/program/tell/mod.rs` describes its events.
   Text gathers in `spelt`, and goes out at the end of the next event. */

#define MAX_TEXT 90
#define MAX_LISTS 16
#define MAX_CELLS 10000
#define MAX_ADDRESSES 4096

static char spelt[1 << 18];
static size_t spelt_length, value_start;
static const void *lists[MAX_LISTS], *addresses[MAX_ADDRESSES];
static int list_site, list_number, list_cells, room_for_cells = 8000000;

static void add(const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (spelt_length < sizeof spelt - 400) spelt_length += (size_t)vsnprintf(spelt + spelt_length, 400, format, values);
    va_end(values);
}

int mazetrace_has_room(void) { return spelt_length - value_start < MAX_TEXT; }

void mazetrace_next(const char *before) {
    add("%.200s", before);
    value_start = spelt_length;
    list_cells += *before == '\x1f';
}

void mazetrace_words(const char *words) {
    if (mazetrace_has_room()) add("%.200s", words);
}

void mazetrace_quoted(const char *chars, long length, char mark) {
    static const char escaped[] = "\n\t\r\\";
    add("%c", mark);
    for (long at = 0; (length < 0 ? chars[at] != 0 : at < length) && at < 4 * MAX_TEXT; at++) {
        const char *escape = strchr(escaped, chars[at]);
        if (escape) add("\\%c", "ntr\\0"[escape - escaped]);
        else add(chars[at] == mark ? "\\%c" : "%c", (unsigned char)chars[at] < ' ' ? '?' : chars[at]);
    }
    add("%c", mark);
}

/* An address differs from run to run, so each gets a number in the order in which they are seen. */
static void add_address(const void *address) {
    int number = 0;
    while (number < MAX_ADDRESSES && addresses[number] && addresses[number] != address) number++;
    if (number == MAX_ADDRESSES) return add(MAZETRACE_CUT);
    addresses[number] = address;
    add("@%d", number + 1);
}

static void add_real(double real) {
    char digits[40];
    snprintf(digits, sizeof digits, "%.15g", real);
    if (strtod(digits, NULL) != real) snprintf(digits, sizeof digits, "%.17g", real);
    add("%s", digits);
}

/* `kind` is a letter of `mazetrace_show`, or else the compiler's class of the type. */
void mazetrace_scalar(int kind, int size, ...) {
    if (!mazetrace_has_room()) return;
    va_list value;
    va_start(value, size);
    if (kind == 'b') {
        add(va_arg(value, int) ? "true" : "false");
    } else if (kind == 'c') {
        char c = (char)va_arg(value, int);
        mazetrace_quoted(&c, 1, '\'');
    } else if (kind == 's' || kind == 5) {
        const char *address = va_arg(value, const char *);
        if (!address) add("NULL");
        else if (kind == 's') mazetrace_quoted(address, -1, '"');
        else add_address(address);
    } else if (kind == 'u') {
        add("%llu", size > 4 ? va_arg(value, unsigned long long) : va_arg(value, unsigned));
    } else if (kind >= 1 && kind <= 4 && size <= 8) {
        add("%lld", size > 4 ? va_arg(value, long long) : va_arg(value, int));
    } else if (kind == 8 && size == 4) {
        add("%.7g", va_arg(value, double));
    } else if (kind == 8) {
        add_real(size > 8 ? (double)va_arg(value, long double) : va_arg(value, double));
    } else {
        add("{" MAZETRACE_CUT "}");
    }
    va_end(value);
}

static void end_event(void) {
    fwrite(spelt, 1, spelt_length, events);
    fputc('\n', events);
    spelt_length = 0;
}

int mazetrace_list(int site, const void *address, int is_after, long length) {
    int number = 0;
    while (number < MAX_LISTS && lists[number] && lists[number] != address) number++;
    if (number == MAX_LISTS || length > MAX_CELLS || room_for_cells < 0 || (lists[number] && !is_after)) return 0;
    lists[number] = address;
    list_site = site, list_number = number, list_cells = 0;
    return 1;
}

int mazetrace_cell_fits(void) {
    mazetrace_next("\x1f");
    return list_cells <= MAX_CELLS;
}

void mazetrace_list_end(void) {
    room_for_cells -= list_cells;
    if (list_cells > MAX_CELLS || room_for_cells < 0) spelt_length = 0;
    if (list_cells > MAX_CELLS) return;
    fprintf(events, room_for_cells < 0 ? "%sY" : "%sG %d %d", lead, list_site, list_number);
    end_event();
}
