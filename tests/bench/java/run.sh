#!/usr/bin/env bash
# run.sh DATA: times the Java binding and the Lucene tokenizer, and measures retrieval on CMRC 2018.
set -euo pipefail
# shellcheck source=bindings/java/maven.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../bindings/java/maven.sh"

cmrc=$(realpath -e "${1:?usage: run.sh DATA}/measure/cmrc2018")
configure_for_tests
build_jni
build_targets java_baseline_bench
maven --quiet -Pbenchmarks -DskipTests --projects benchmarks --also-make package >&2

target=$root/bindings/java/benchmarks/target
java=(java -cp "$target/classes:$(cat "$target/classpath")" -Dcmrc="$cmrc"
  -Dweather="$root/models/examples/weather.json")
"${java[@]}" org.libhmm.benchmarks.Speed "$build/bench/java_baseline_bench"
echo
"${java[@]}" org.libhmm.benchmarks.Retrieval
