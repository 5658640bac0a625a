package letter

import (
	"casefile/game"
	"casefile/internal/letter/draw"
	"casefile/mailer"
)

// briefingPDF is a seat's briefing as a page to print. The body says the
// same, so a page that cannot be made is left out.
func (w *Writer) briefingPDF(p *page) ([]mailer.Attachment, error) {
	if p.kind() != "seat" || !p.Briefing() || p.View.Over {
		return nil, nil
	}
	title, failed := p.wording.phrase("pdf/title", p)
	words := p.forDrawing(&failed)
	briefing := draw.Briefing{Title: title, View: p.View, Teams: p.teamsToDraw(), Link: p.Case.Link, Date: p.now, Start: p.Case.OpensAt}
	for _, kind := range game.Kinds() {
		briefing.Kinds[kind] = p.wording.marker.strip(p.heading(kind))
	}
	pdf, err := w.painter.BriefingPDF(briefing, words)
	if err != nil {
		w.log.Warn("a briefing goes without its PDF", "game", p.Case.ID, "error", err)
		return nil, failed
	}
	return []mailer.Attachment{{Name: "briefing-" + p.Case.ID + ".pdf", MediaType: "application/pdf", Data: pdf}}, failed
}
