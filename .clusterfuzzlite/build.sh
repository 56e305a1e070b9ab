#!/usr/bin/env bash
exec "$SRC/scifuzz/oss-fuzz/build.sh"
