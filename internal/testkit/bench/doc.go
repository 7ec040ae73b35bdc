// Package bench has only the benchmarks that scripts/bench runs.
package bench
