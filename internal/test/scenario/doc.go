// Package scenario holds the tests that play by mail: through the real daemon
// and the embedded mail servers, with a clock that the test moves.
package scenario
