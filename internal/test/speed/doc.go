// Package speed holds the benchmarks behind docs/figures.md. Each reports a ratio
// or a share measured within one run; none is a timed test.
package speed
