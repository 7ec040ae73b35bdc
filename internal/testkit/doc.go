// Package testkit holds test support, the contract tests and the benchmarks.
package testkit
