// Package acceptance tests the built binary on real Dovecot and Postfix, with
// players who know only their mail. It holds nothing but tests.
//
//	CASEFILE_MAILRIG          the folder of a running rig; see package mailrig
//	CASEFILE_MAILRIG_SCRIPT   the rig's script, for the crash test, which needs a rig to itself
//	CASEFILE_LONG=1           the full crash test: 20 games through 200 kills or more
//	CASEFILE_REQUIRE_MAILRIG  fail rather than skip without the rig or its script
//	CASEFILE_REQUIRE_TOOLS    fail rather than skip without pdftotext
package acceptance
