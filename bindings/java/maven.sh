# shellcheck shell=bash
# Building the Java binding, for its dev.sh and its benchmark.

# shellcheck source=cmake/dev/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../cmake/dev/common.sh"

configure_jni() {
  command -v javac >/dev/null || need default-jdk-headless
  command -v mvn >/dev/null || need maven
  enable_binding java
}

build_jni() {
  configure_jni
  build_targets hmm_jni
}

# maven ARGUMENT...: one run, with javac's warnings as errors.
maven() {
  MAVEN_OPTS=${MAVEN_OPTS:--XX:TieredStopAtLevel=1 -XX:+UseSerialGC} \
    mvn --batch-mode --no-transfer-progress --file "$root/bindings/java/pom.xml" \
    -Dmaven.compiler.failOnWarning=true "$@"
}

# Sets benchmark_classpath.
build_java_benchmarks() {
  local target=$root/bindings/java/benchmarks/target
  build_jni
  maven --quiet -Pbenchmarks -DskipTests --projects benchmarks --also-make package >&2
  # shellcheck disable=SC2034
  benchmark_classpath=$target/classes:$(cat "$target/classpath")
}
