package reason

// SeatLocked refuses a roster that changes a team of the running game. Name is the team, and Text the game.
const SeatLocked Kind = "seat-locked"
