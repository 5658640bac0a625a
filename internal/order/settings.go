package order

import "time"

var (
	aStart    = Argument{form: "TIME"}
	aBotLevel = oneOf("notepad", "deducer", "master")
	aGuest    = Argument{form: "ADDRESS"} // or a name, which only the invitation knows
	aNotebook = orNothing(oneOf("facts", "deduce", "odds"))
)

// orNothing is an argument that may be left out.
func orNothing(a Argument) Argument {
	return Argument{a.form, func(t *Typed, now time.Time) error {
		if t.Text == "" {
			return nil
		}
		return a.read(t, now)
	}}
}
