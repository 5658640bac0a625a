// Package leaks must not compile: each line marked "leak" is a way to mail
// somebody a view that is not theirs.
package leaks

import (
	"time"

	"casefile/internal/bot"
	"casefile/internal/letter"
	"casefile/internal/notice"
	"casefile/internal/table"
	"casefile/internal/table/view"
	"casefile/mailer"
)

func leaks(t *table.Table, w *letter.Writer, ann, bob mailer.Address, report notice.Report) {
	anns := notice.To(ann).WithSeat(t)
	_ = notice.Thread{View: t.Play.PublicView()}
	_ = notice.To(bob).With(notice.Farewell{})
	_, _ = w.Write(anns, time.Time{})

	_ = notice.Thread{View: t.Play.AuditView()}                    // leak
	_ = notice.Thread{View: t.Play.HostView()}                     // leak
	_ = notice.Thread{View: t.Play.View(1)}                        // leak
	_ = notice.Seat{View: t.Play.HostView()}                       // leak
	_ = notice.HostCopy{View: t.Play.AuditView()}                  // leak
	_ = view.Public(t.Play.HostView())                             // leak
	_ = view.Public{t.Play.AuditView()}                            // leak
	anns.To = bob                                                  // leak
	anns.to = bob                                                  // leak
	_ = notice.To(bob).With(anns.Sections()[0])                    // leak
	_ = notice.To(bob).With(notice.Seat{View: t.Play.View(1)})     // leak
	_ = notice.To(bob).With(notice.HostCopy{})                     // leak
	_ = notice.To(bob).With(notice.League{})                       // leak
	_ = notice.To(bob).With(notice.Answer{})                       // leak
	_ = report.Views                                               // leak
	_ = bot.Turn(t.Play.HostView(), bot.Master, [32]byte{}, false) // leak
}
