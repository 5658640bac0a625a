package order

var (
	aStart    = Argument{form: "TIME"}
	aBotLevel = oneOf("notepad", "deducer", "master")
	aNotebook = Argument{form: "facts|deduce|odds"}
)
