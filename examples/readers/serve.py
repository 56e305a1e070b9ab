"""Runs a reader on the file that is named, or without one as repro's persistent reader."""

import os
import sys
import traceback
from collections.abc import Callable


def serve(read: Callable[[str], None]) -> None:
    if len(sys.argv) > 1:
        read(sys.argv[1])
        return
    print("ready", flush=True)
    for line in sys.stdin.buffer:
        try:
            read(os.fsdecode(line[:-1]))
            answer = b"ok "
        except Exception:
            traceback.print_exc()
            answer = b"rejected "
        sys.stderr.flush()
        sys.stdout.flush()
        sys.stdout.buffer.write(answer + line)
        sys.stdout.flush()
