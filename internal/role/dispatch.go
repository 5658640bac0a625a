package role

import (
	"cmp"
	"errors"
	"slices"

	"casefile/internal/order"
	"casefile/internal/reason"
	"casefile/internal/store"
	"casefile/internal/table"
	"casefile/internal/work"
)

// step is those of a mail's orders that one owner carries out.
type step struct {
	// at is the role that gave them, among the sender's.
	at int
	// apart is the verb of an order that the role does not carry out itself, or "".
	apart order.Verb
	mail  table.Mail
}

// steps sorts a mail's orders by their owners. A "back" comes first, and the person's other orders last.
func (s Sender) steps(orders order.List) (steps []step, err error) {
	if !orders.Is(order.Yes) && !orders.Is(order.No) && slices.ContainsFunc(s.Roles, func(r Held) bool { return r.Parts().Has(order.Keeper | order.Manager) }) &&
		!slices.ContainsFunc(s.Roles, Held.AsksYesOrNo) { // an officer's "Yes, drop the Owls" is one order
		orders = orders.Without(order.Yes, order.No)
	}
	typed, err := orders.Typed(s.Person.Local(s.At))
	if host := slices.IndexFunc(s.Roles, func(r Held) bool { return r.Parts().Has(order.Host) }); host >= 0 && err == nil && orders.Has(order.For) {
		// The rest is said in another's name, so none of it may reach the sender's own seat or person.
		return []step{{at: host, mail: table.Mail{From: s.Person, Orders: orders, Own: typed, Written: s.Written}}}, nil
	}
	for _, o := range typed {
		if o.Verb == order.InvitePeople && orders.Has(order.Rematch) { // which sees to it
			continue
		}
		next := step{mail: table.Mail{From: s.Person, Orders: orders, Own: []order.Typed{o}, Written: s.Written}}
		if o.Is(order.Personal) && (!o.Is(order.Amends) || !s.IsDrafting()) || o.Verb == order.Watcher || o.Verb == order.Rematch || o.Verb == order.Allow {
			next.apart = o.Verb
		}
		if next.at, err = s.owner(next); err != nil {
			return nil, err
		}
		if next.mail.Seen = s.Roles[next.at].Seen; o.Is(order.Tells) && (!o.Is(order.Amends) || o.Text == "" || !s.Roles[next.at].Parts().Has(order.Starter)) {
			next.mail.Own = nil
		}
		if same := slices.IndexFunc(steps, func(st step) bool { return st.at == next.at && st.apart == next.apart }); same >= 0 {
			steps[same].mail.Own = append(steps[same].mail.Own, next.mail.Own...)
		} else {
			steps = append(steps, next)
		}
	}
	stage := func(st step) int {
		if st.apart != "" && order.RowOf(st.apart).Is(order.Personal) {
			return map[bool]int{true: -1, false: 2}[st.apart == order.Back]
		}
		if slices.ContainsFunc(st.mail.Own, func(o order.Typed) bool { return o.Verb == order.No || o.Verb == order.NoFor }) { // which may end the sender's seat
			return 1
		}
		return 0
	}
	slices.SortStableFunc(steps, func(a, b step) int { return stage(a) - stage(b) })
	return steps, err
}

// owner picks the role for one order. Where several have its verb, that is the first which could carry it out.
func (s Sender) owner(st step) (int, error) {
	o := st.mail.Own[0]
	var fitting []int
	for at, r := range s.Roles {
		parts := r.Parts()
		if o.Verb == order.Allow && (o.Seat != 0 || o.Card != "") != parts.Has(order.Host) {
			continue // only a host names the seat
		}
		if o.Is(order.OfInvitation) && (r.AsksYesOrNo() || r.Own && !parts.Has(order.Player|order.Host) || r.mayWithdraw() && !st.mail.Orders.Any(order.OfTurn)) {
			return at, nil
		} else if parts.Has(order.RowOf(o.Verb).Roles) && !o.Is(order.Personal|order.OfInvitation) {
			fitting = append(fitting, at)
		}
	}
	for _, st.at = range fitting {
		if len(fitting) == 1 || o.Is(order.Tells) {
			return st.at, nil
		}
		st.mail.Orders = order.List{o.Order}
		if why := s.try([]step{st}); why == nil || store.Unavailable(why) {
			return st.at, why
		}
	}
	return append(fitting, 0)[0], nil
}

// isChecked reports whether a step can be judged without carrying it out. A seat's must be, or its play could be undone.
func (s Sender) isChecked(st step) bool {
	_, seated := s.Roles[st.at].Role.(Seat)
	return st.mail.Own == nil || st.apart == "" && seated || st.apart != order.NewAddress && order.RowOf(st.apart).Is(order.Personal)
}

func (s Sender) check(st step) error {
	if seat, seated := s.Roles[st.at].Role.(Seat); seated && st.apart == "" {
		return seat.check(st.mail)
	}
	for _, o := range st.mail.Own {
		if err := s.refusePersonal(o, st.mail.Orders); err != nil {
			return err
		}
	}
	return nil
}

// try says why some steps could not all be carried out, and changes nothing.
func (s Sender) try(steps []step) error {
	run := func(s Sender) error {
		for _, st := range steps {
			st.mail.From = s.Person
			err := s.check(st)
			if err == nil && !s.isChecked(st) {
				_, _, err = s.carryOut(st, &table.Answer{})
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	if !slices.ContainsFunc(steps, func(st step) bool { return !s.isChecked(st) }) {
		return run(s)
	}
	return s.Rehearse(func(u *work.Unit) error {
		understudy, err := s.in(u)
		if err != nil {
			return err
		}
		return run(understudy)
	})
}

// in is the same sender in another unit of work.
func (s Sender) in(u *work.Unit) (twin Sender, err error) {
	twin = Sender{Unit: u, Written: s.Written}
	if twin.Person, err = u.Tx.Person(s.Person.ID); s.Vouched != nil && err == nil {
		twin.Vouched, err = u.Tx.Person(s.Vouched.ID)
	}
	for _, held := range s.Roles {
		topic, f := held.Topic(), finder{Unit: u, person: twin.Person}
		if held.Role = (Self{Unit: u, Person: twin.Person}); topic.ID != "" && err == nil {
			err = f.add(topic)
		}
		for _, r := range f.roles {
			if r.Topic().Role == topic.Role && r.Topic().ID == topic.ID {
				held.Role = r
			}
		}
		twin.Roles = append(twin.Roles, held)
	}
	return twin, err
}

// carryOut returns the role whose letter is to tell of the step.
func (s Sender) carryOut(st step, answer *table.Answer) (by Role, effect table.Effect, err error) {
	by, effect = s.Roles[st.at].Role, table.Aside
	switch {
	case st.mail.Own == nil:
		effect = table.Nothing
	case st.apart == "":
		effect, err = by.Obey(st.mail, answer)
	case st.apart == order.Watcher:
		err = s.inviteWatchers(tableOf(by), st.mail.Own)
	case st.apart == order.Rematch:
		by, err = s.rematch(by, st.mail)
	case st.apart == order.Allow:
		err = s.allow(by, st.mail)
	default:
		for _, o := range st.mail.Own {
			other, why := s.obeyPersonal(o, answer)
			by, err = cmp.Or(other, by), errors.Join(err, why)
		}
	}
	return by, effect, err
}

// allow adds an address to a seat or to a league's team.
func (s Sender) allow(r Role, mail table.Mail) (err error) {
	switch r := r.(type) {
	case League:
		return r.League.AddTeamMate(cmp.Or(s.Vouched, s.Person), mail.Own[0].People[0].Email)
	case Seat:
		mail.Own = []order.Typed{{Order: order.Order{Verb: order.Allow, Seat: r.Seat.Number}, People: mail.Own[0].People}}
		_, err = Host{Table: r.Table}.Obey(mail, nil)
	default:
		_, err = r.Obey(mail, nil)
	}
	return err
}

// Check says why a mail's orders could not all be carried out. It changes nothing.
func (s Sender) Check(orders order.List) error {
	steps, err := s.steps(orders)
	if err != nil {
		return err
	}
	return s.try(steps)
}

// Owner is the role whose letter answers some orders, and why they must be confirmed first, if they must.
func (s Sender) Owner(orders order.List) (by Role, doubt error) {
	steps, _ := s.steps(orders) // Check and Obey say why not
	for _, st := range steps {
		r := s.Roles[st.at]
		final := slices.ContainsFunc(st.mail.Own, func(o order.Typed) bool { return o.Is(order.Final) })
		if st.mail.Orders.Any(order.OfInvitation) && !r.Own {
			st.mail.Seen = s.seenInGame(r)
		}
		switch why := r.Doubt(st.mail); {
		case why != nil && st.apart == "" && !errors.Is(doubt, ErrStale):
			doubt = why
		case final && doubt == nil && (!r.Own && !order.RowOf(st.apart).Is(order.Personal) || st.apart == order.Stop && r.Parts().Has(offices)):
			doubt = reason.Reason{Kind: reason.OtherRole}
		}
	}
	return s.answering(steps), doubt
}

// answering is the seat if it has any of the orders, since its letter may bring more than the answer. Otherwise it is the first to have any.
func (s Sender) answering(steps []step) Role {
	var by Role
	for _, st := range steps {
		r := s.Roles[st.at].Role
		if _, seated := r.(Seat); !order.RowOf(st.apart).Is(order.Personal) && (by == nil || seated) {
			by = r
		}
	}
	return cmp.Or(by, s.Roles[0].Role)
}

// Obey carries out all of a mail's orders or none (C14). It returns the answer, and the role whose letter is to bring it.
func (s Sender) Obey(orders order.List) (by Role, answer table.Answer, effect table.Effect, err error) {
	steps, why := s.steps(orders)
	by, answer = s.answering(steps), table.AnswerTo(orders)
	if _, seated := by.(Seat); why == nil && (!seated || len(steps) > 1 || steps[0].apart != "") { // a seat alone checks as it goes, and notes a withheld card
		why = s.try(steps)
	}
	for _, st := range steps {
		if why != nil {
			break
		}
		var teller Role
		var did table.Effect
		if teller, did, why = s.carryOut(st, &answer); why == nil {
			if effect = max(effect, did); st.apart == order.Rematch || st.apart == order.NewAddress {
				by = teller
			}
			for _, o := range st.mail.Own {
				answer.Played = append(answer.Played, o.Order)
			}
		} else if effect != table.Nothing && !store.Unavailable(why) { // the mail's own play has ended the game, say
			why, answer.Empty = nil, false
		}
	}
	if store.Unavailable(why) {
		return by, answer, effect, why
	} else if why != nil {
		return by, table.AnswerTo(orders).Refusing(why), table.Nothing, nil
	}
	return s.unlessWithdrawn(by), answer, effect, nil
}
