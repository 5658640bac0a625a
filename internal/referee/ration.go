package referee

import "time"

// ration is a daily limit on one kind of answer to one address. Some
// auto-responders mark nothing, and only this stops a loop with them. Each kind
// has its own count, so that junk cannot use up a player's real answers.
type ration struct {
	kind   string
	perDay int
}

func withoutOrders() ration { return ration{"no-orders", 10} }
func withOrders() ration    { return ration{"orders", 40} }
func forAsides() ration     { return ration{"asides", 40} }
func strangers() ration     { return ration{"knocks", 5} }
func failureAlerts() ration { return ration{"failure", 1} } // for each failing address and game

type allowance int

const (
	plenty allowance = iota
	lastOne
	usedUp
)

// spend uses one of the day's ration, and says how much that leaves.
func (x *transaction) spend(r ration, address string) (allowance, error) {
	used, err := x.tx.UseRation(address, r.kind, x.now.Format(time.DateOnly))
	switch {
	case used > r.perDay:
		return usedUp, err
	case used == r.perDay:
		return lastOne, err
	}
	return plenty, err
}
