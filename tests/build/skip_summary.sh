#!/usr/bin/env bash
# scripts/list-skipped counts the skips of GoogleTest cases and of scripts, by their reasons.
# shellcheck source=tests/build/harness.sh
source "$(dirname "$0")/harness.sh"

summarise() {
  mkdir -p "$scratch/Testing/Temporary"
  cat >"$scratch/Testing/Temporary/LastTest.log"
  "$checkout/scripts/list-skipped" "$scratch" >"$scratch/summary"
}

skips_are_counted_once_each() {
  summarise <<'LOG'
1/2 Test: io
[ RUN      ] Plot.Draws
tests/io/plot.cpp:4: Skipped
no gnuplot
[  SKIPPED ] Plot.Draws (0 ms)
[ RUN      ] Plot.Fails/1
tests/io/plot.cpp:9: Skipped
no gnuplot

[  SKIPPED ] Plot.Fails/1 (12 ms)
[ RUN      ] Plot.Silent
tests/io/plot.cpp:14: Skipped

[  SKIPPED ] Plot.Silent (0 ms)
[  SKIPPED ] 3 tests, listed below:
[  SKIPPED ] Plot.Draws
2/2 Test: slurm
SKIPPED: there is no sbatch
LOG
  expect_in "$scratch/summary" '4 tests were skipped' '2 io: no gnuplot' '1 io: no reason given' \
    '1 slurm: there is no sbatch'
}

a_run_without_skips_says_so() {
  summarise <<<'1/1 Test: io'
  expect_in "$scratch/summary" 'No test was skipped'
}

run_tests skips_are_counted_once_each a_run_without_skips_says_so
