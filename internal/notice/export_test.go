package notice

var (
	IsEventful = isEventful
	Concerns   = concerns
)
