package parser_test

import (
	"testing"

	"casefile/internal/order"
)

func TestAKeywordAfterALineOfAddressesStartsAnOrder(t *testing.T) {
	const list = "margaret@example.org, christopher@example.org, dev@example.org"
	for _, next := range []string{"name Sunday Sleuths", "bots 2", "start", "call me Mum", "pace classic", "address ann@example.org"} {
		expect(t, "invite "+list+"⏎"+next+" => sure: invite "+list+"; "+next, order.Starter)
	}
	expect(t, "invite "+list+"⏎Name Sunday Sleuths => sure: invite "+list+"; name Sunday Sleuths", order.Starter)
	expect(t, "invite "+list+"⏎start@example.org => sure: invite "+list+", start@example.org", order.Starter)
	for _, next := range []string{"remove a@example.org", "keep Gumshoes", "subscribe a@example.org", "announce Welcome"} {
		expect(t, "add Owls "+list+"⏎"+next+" => sure: add Owls "+list+"; "+next, order.Manager, order.Keeper)
	}
	expect(t, "If there is no answer from margaret@example.org or chris@example.org⏎start the game => unsure", order.Keeper)

	const talk = "my sister wrote to you yesterday evening from margaret@example.org"
	for _, verb := range []string{"say ", "host "} {
		expect(t, verb+talk+"⏎address and all => sure: "+verb+talk+" address and all", order.Player)
	}
}
