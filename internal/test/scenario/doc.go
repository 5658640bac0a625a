// Package scenario holds the tests that play by mail, with a clock that the test moves. Mail goes
// straight to the referee and comes from its queue, but for the tests that are about the servers.
package scenario
