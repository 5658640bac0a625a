package parser_test

import "testing"

func TestAKeeperChangesThePlans(t *testing.T) {
	expectReadings(t, lagoon(), `
		reschedule Saturday 19:00 => reschedule Saturday 19:00
		Please postpone to 16 June => reschedule 16 June
		Let's move the game to Saturday at 8pm => reschedule Saturday at 8pm
		Game night is postponed until 3 May => reschedule 3 May
		New date: 16 June 19:00 => reschedule 16 June 19:00
		Push it back by 2 days => reschedule by 2 days
		reschedule Saturday at 7 => unsure
		Should we postpone to 16 June? => unsure
		Don't postpone to 16 June => unsure
		If it rains we postpone to 16 June => unsure
		The link is now https://meet.example.org/a?b=no. => link https://meet.example.org/a?b=no
		New link: <https://meet.example.org/stop> => link https://meet.example.org/stop
		link https://meet.example.org/a⏎postpone to 16 June => link https://meet.example.org/a; reschedule 16 June
		Is the link https://meet.example.org/a? => unsure
		The link is broken => unsure
		Give the Foxes' place to the Voles => drop Foxes; keep Voles
		Promote the Voles => keep Voles`)
}
