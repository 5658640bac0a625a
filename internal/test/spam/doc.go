// Package spam has SpamAssassin score one letter of each kind. It holds nothing but tests.
package spam
