#!/usr/bin/env bash
# Installs gdb if it is missing. Where that cannot be done, the test of debug
# information is skipped, and in CI fails.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/lib.sh

have gdb || apt_install gdb || say "Could not install gdb, which the test of debug information needs."
