package parser

// The small words round an order. All are folded, so "we'll" is "well" and "I'd" is "id".
var (
	connectors   = wordSet("connectors")
	conjunctions = wordSet("conjunctions")

	courtesies = phrases("courtesies")
	assents    = wordSet("assents")
	greetings  = phrases("greetings")
	subjects   = phrases("subjects")
	adjectives = wordSet("adjectives")
	ordinals   = wordSet("ordinals")
	hedges     = phrases("hedges")

	danglers   = wordSet("danglers")
	continuers = wordSet("continuers")
	reporters  = wordSet("reporters")

	alwaysAbbreviated = wordSet("always abbreviated")
	titles            = wordSet("titles")
	plainWords        = wordSet("plain words")

	notNames = wordSet("not names")
)
