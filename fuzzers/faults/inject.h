// Makes one call of the system fail, as a full disk or a flaky network would. This is C, since the
// programs of the reports hold the same code.
#pragma once

enum fault_kind {
  failed_write,  // or a truncation, a sync or a close
  short_write,
  failed_read,
  short_read,
  interrupted_read,
  failed_allocation,
  death,  // before a write
  death_after_flush,
};

struct fault {
  enum fault_kind kind;
  int while_reading;  // and not while the file is written
  long number;        // of the call that it strikes, from 1. With 0 they are only counted
  int error;
  int lasts;  // from then on

  const char* path;  // of the file under test. No other is touched
  int is_on;
  long calls;
  void (*on_strike)(const char* call);  // without it, a death ends the process
};

extern struct fault fault;

int fails_allocation(void);
