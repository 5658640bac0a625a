// Package acceptance tests the built binary on real mail servers, with players
// who know only their mail. It holds nothing but tests.
//
// CASEFILE_LONG=1 runs the full crash test: 20 games through 200 kills or more.
package acceptance
