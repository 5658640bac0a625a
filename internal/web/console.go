package web

import (
	"crypto/subtle"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"casefile/game"
	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/internal/role"
	"casefile/internal/table"
	"casefile/internal/token"
	"casefile/internal/work"
)

// maxForm is the most bytes in a click.
const maxForm = 8 << 10

// Board serves one game's page and its console, to this machine alone.
type Board struct {
	// PagePath and ConsolePath are where they are. The console's is new each time, and is stored nowhere.
	PagePath, ConsolePath string

	pages   *Pages
	id, key string
}

// NewBoard serves a game.
func NewBoard(runner *work.Runner, g *table.Game) *Board {
	return &Board{PagePath: "/" + g.Page, ConsolePath: "/console/" + token.NewAddress(), pages: NewPages(runner), id: g.ID, key: g.Page}
}

func (b *Board) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	b.pages.look.protect(w.Header())
	switch {
	case !isLoopback(r.Host): // another site can point a name of its own at this machine
		http.Error(w, http.StatusText(http.StatusForbidden), http.StatusForbidden)
	case r.URL.Path == b.PagePath:
		b.pages.ServeHTTP(w, r)
	case subtle.ConstantTimeCompare([]byte(r.URL.Path), []byte(b.ConsolePath)) == 0:
		http.NotFound(w, r)
	case isFromAnotherSite(*r):
		http.Error(w, http.StatusText(http.StatusForbidden), http.StatusForbidden)
	case r.Method == http.MethodPost:
		b.click(w, r)
	case r.URL.RawQuery != "":
		b.pages.serve(w, r, b.key)
	default:
		b.show(w, r, http.StatusOK, reply{})
	}
}

func isLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	ip, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && ip.IsLoopback()
}

// isFromAnotherSite judges every request as though it could change something, since no other site has any business here.
func isFromAnotherSite(r http.Request) bool {
	r.Method = http.MethodPost
	return http.NewCrossOriginProtection().Check(&r) != nil
}

// reply is what the console says about a click.
type reply struct {
	Refused error
	// Confirm is an entry that waits for a yes, or nil.
	Confirm *role.Entry
}

// click plays the order of one button. An accusation is first put back to the host.
func (b *Board) click(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxForm)
	entry, ok := entryIn(r)
	if !ok {
		http.Error(w, http.StatusText(http.StatusBadRequest), http.StatusBadRequest)
		return
	} else if entry.Orders.Has(order.Accuse) && r.PostFormValue("sure") != "yes" {
		b.show(w, r, http.StatusOK, reply{Confirm: &entry})
		return
	}
	err := role.Enter(r.Context(), b.pages.runner, b.id, entry)
	_, byTable := errors.AsType[reason.Reason](err)
	_, byRules := errors.AsType[*game.Refusal](err)
	switch {
	case err == nil:
		http.Redirect(w, r, b.ConsolePath, http.StatusSeeOther)
	case byTable || byRules:
		b.show(w, r, http.StatusConflict, reply{Refused: err})
	default: // its words are for the log, since they might not be fit for a shared screen
		b.pages.runner.Log.Error("an order from the console was not played", "game", b.id, "error", err)
		b.show(w, r, http.StatusServiceUnavailable, reply{Refused: reason.Reason{Kind: reason.ConsoleFault}})
	}
}

// entryIn reads a click. It must say which seat and which step of the game its button was made for.
func entryIn(r *http.Request) (role.Entry, bool) {
	verb, place, _ := strings.Cut(r.PostFormValue("order"), ":")
	play := game.Order{Verb: game.Verb(verb), Place: game.Place(place)}
	for kind := range play.Cards {
		play.Cards[kind] = game.Card(r.PostFormValue("card" + strconv.Itoa(kind)))
	}
	seat, _ := strconv.Atoi(r.PostFormValue("seat"))
	step, _ := strconv.Atoi(r.PostFormValue("step"))
	return role.Entry{Seat: game.Seat(seat), Orders: order.FromPlay(play), Seen: step}, verb != "" && seat > 0 && step > 0
}

func (b *Board) show(w http.ResponseWriter, r *http.Request, status int, answer reply) {
	e, err := b.pages.edition(r.Context(), b.key, 0)
	if err != nil {
		b.pages.fail(w, r, err)
		return
	}
	b.pages.mu.Lock() // its screen is shared
	if answer.Confirm != nil {
		if answer.Refused = e.refuse(*answer.Confirm); answer.Refused != nil {
			status = http.StatusConflict
		}
	}
	console := e.sheet
	console.Console = &answer
	html, err := b.pages.look.render(console)
	b.pages.mu.Unlock()
	if err != nil {
		b.pages.fail(w, r, err)
		return
	}
	send(w, status, htmlType, html)
}

// refuse says why an entry is not worth confirming.
func (e *edition) refuse(entry role.Entry) error {
	if e.Barred != nil {
		return e.Barred
	} else if entry.Seen != e.Step || entry.Seat != e.View.Waiting.Seat {
		return reason.Reason{Kind: reason.PlayMovedOn}
	} else if refusal := e.Awaited.View.Check(entry.Orders.Plays()...); refusal != nil {
		return refusal
	}
	return nil
}
