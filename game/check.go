package game

import "slices"

// Check judges one mail's orders on what the viewer knows, and returns nil if
// Game.Play would take them. It stops short of anything that a poll, a roll or
// a verdict would decide, so no refusal can be used to probe for a secret.
func (v *View) Check(orders ...Order) *Refusal {
	r := dryRun{trip: trip{view: v.scratch()}}
	for i, order := range orders {
		refusal := r.try(order)
		if refusal == nil {
			continue
		}
		refusal.Order = order
		if slices.Contains([]Reason{OutOfReach, NoWay, Occupied}, refusal.Reason) {
			refusal.InTheWay = r.view.InTheWay(order.Place)
		}
		if refusal.substitute != (Order{}) {
			refusal.Instead = append(slices.Clone(orders[:i]), refusal.substitute)
		} else if refusal.trim {
			refusal.Instead = slices.Clone(orders[:i])
		}
		return refusal
	}
	return nil
}

// dryRun walks through a mail on a scratch view.
type dryRun struct {
	trip
	suggested, accused, ended bool
	answered                  bool // a poll
}

func (r *dryRun) try(order Order) *Refusal {
	if r.view.Over {
		return refuse(GameOver)
	}
	if r.view.Halt != "" {
		return refuse(GamePaused)
	}
	switch order.Verb {
	case Show, Pass:
		return r.answer(order)
	case Move, Toward, Passage, Enter, Roll, Sail, Suggest, Accuse, End:
		if refusal := r.refuseTurn(order); refusal != nil {
			return refusal
		}
		return r.act(order)
	default:
		return refuse(NotAnOrder)
	}
}

func (r *dryRun) answer(order Order) *Refusal {
	v := r.view
	named, hand := v.Turn.Suggestion, v.Player(v.Seat).Hand
	switch {
	case v.Asked() != ForRefutation:
		return refuse(NotPolled)
	case r.answered:
		return refuse(AlreadyAnswered)
	case order.Verb == Pass && len(named.Among(hand)) > 0:
		return refuse(Withholding)
	case order.Verb == Show && !slices.Contains(named[:], order.Card):
		return refuse(NotNamed)
	case order.Verb == Show && !slices.Contains(hand, order.Card):
		return refuse(NotHeld)
	}
	r.answered = true
	return nil
}

// refuseTurn says why the seat cannot give a turn order at this point.
func (r *dryRun) refuseTurn(order Order) *Refusal {
	v := r.view
	// After a suggestion an end and an accusation are alternatives, in either order (C14).
	alternative := r.suggested && order.Verb == Accuse
	switch {
	case v.Player(v.Seat).Out:
		return refuse(YouAreOut)
	case r.answered, r.ended && !alternative, r.accused && order.Verb != End:
		return &Refusal{Reason: AlreadyAnswered, trim: true}
	case v.Asked() == ForRefutation:
		return refuse(PollFirst)
	case v.Asked() == "":
		return refuse(NotYourTurn)
	}
	return nil
}

func (r *dryRun) act(order Order) *Refusal {
	v := r.view
	switch {
	case order.Verb == Accuse:
		r.accused = true
		return v.refuseCards(order.Cards, Kinds()...)
	case order.Verb == End:
		r.ended = true
		if r.accused || r.suggested {
			return nil
		}
		return v.Box.board.refuseEnd(v)
	case r.suggested || v.Turn.Suggested():
		return &Refusal{Reason: AfterSuggestion, trim: true}
	case order.Verb == Suggest:
		r.suggested = true
		return r.refuseSuggestion(order)
	default:
		return v.Box.board.travel(&r.trip, order)
	}
}

func (r *dryRun) refuseSuggestion(order Order) *Refusal {
	v := r.view
	if refusal := v.refuseCards(order.Cards, Suspect, Weapon); refusal != nil {
		return refusal
	}
	if refusal := v.refuseSuggesting(); refusal != nil {
		refusal.trim = true
		return refusal
	}
	here, named := v.here(), order.Cards[Room]
	order.Cards[Room] = Card(here)
	switch {
	case named != "" && named != Card(here):
		return &Refusal{Reason: WrongRoom, Place: here, substitute: order}
	case named == "" && r.onTheWay:
		return &Refusal{Reason: StoppedShort, Place: here, substitute: order}
	}
	return nil
}

// refuseSuggesting says why the piece whose turn it is cannot suggest where it stands.
func (v *View) refuseSuggesting() *Refusal {
	refusal := v.Box.board.refuseSuggestion(v)
	switch {
	case v.Turn.Suggested():
		refusal = refuse(AfterSuggestion)
	case !v.Box.Is(Card(v.here()), Room):
		refusal = refuse(NotInRoom)
	case refusal == nil:
		return nil
	}
	refusal.Place = v.here()
	return refusal
}

func (v *View) refuseCards(cards Trio, kinds ...Kind) *Refusal {
	for _, kind := range kinds {
		if !v.Box.Is(cards[kind], kind) {
			return refuse(NoSuchCard)
		}
	}
	return nil
}
