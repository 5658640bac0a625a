package table

// AskAfresh is for a game that has been put back to a backup, or whose letters were held.
// Everyone is sent how it stands, and the open question gets its whole time again.
func (t *Table) AskAfresh() {
	t.newClock()
	t.TellHost(Answer{Status: true})
	for _, seat := range t.Seats {
		t.tellTeam(seat, Answer{Status: true})
	}
}
