/* Case and accents in the values of tags. Release each result with free(). */
#ifndef WYL_RUNTIME_SCAN_LETTERS_H
#define WYL_RUNTIME_SCAN_LETTERS_H

/* The text in lower case, as UTF-8. A byte that is not UTF-8 is Latin-1, as the PGN standard says.
 */
char *letters_lower(const char *text);

/* UTF-8 text in ASCII, without its accents. */
char *letters_ascii(const char *text);

#endif
