// Package game holds the rules. It does no I/O and has no clock.
//
// A Theme is compiled into a Box of cards and a board. New deals a Game from a
// box and a Seed; Game.Play judges one mail's orders and records what came of
// them as events; Load rebuilds a game from those events without judging them.
//
// Each Event has an Audience, which is nobody unless it says otherwise. A View
// is built from the events that one viewer may see, and is all that letters
// and bots are given. Orders are judged on the sender's own View too, so a
// Refusal cannot betray a secret.
//
// Comments such as (C7) or (M4) refer to the rules in docs/rules.md.
package game
