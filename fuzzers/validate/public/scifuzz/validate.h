/* Says which rules of its format a file breaks, without the format's library. A valid file is not
   therefore a safe one. Both functions may be called from several threads at once. */
#ifndef SCIFUZZ_VALIDATE_H
#define SCIFUZZ_VALIDATE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum scifuzz_state {
  SCIFUZZ_VALID,
  SCIFUZZ_INVALID,
  SCIFUZZ_UNKNOWN /* It breaks no rule as far as it was checked, and that is not all of it. */
};

/* A rule that real writers break makes a file invalid too. */
#define SCIFUZZ_STRICT 1U

/* Its strings are printable ASCII, and last until the handler returns. */
struct scifuzz_breach {
  const char* rule;
  const char* severity; /* "error" or "tolerated" */
  const char* says;
  const char* structure;
  const char* field;
  uint64_t offset;
  const char* value;
  const char* expected;
};

struct scifuzz_validation {
  enum scifuzz_state state;
  char format[24];     /* empty where none is recognized */
  char unchecked[168]; /* why not all of the file was checked, or else empty */
};

/* NOLINTNEXTLINE(modernize-use-using): this is C. */
typedef void (*scifuzz_breach_handler)(const struct scifuzz_breach* breach, void* context);

/* `flags` is 0 or SCIFUZZ_STRICT. The handler, which may be null, gets each breach. */
struct scifuzz_validation scifuzz_validate(const void* data, size_t size, unsigned flags,
                                           scifuzz_breach_handler handler, void* context);

/* The file is mapped into memory, and must not shrink meanwhile. One that cannot be read is
   unknown. */
struct scifuzz_validation scifuzz_validate_file(const char* path, unsigned flags,
                                                scifuzz_breach_handler handler, void* context);

#ifdef __cplusplus
}
#endif

#endif
