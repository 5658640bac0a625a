package ownwords

import (
	"strings"
	"testing"
)

var attributions = []string{
	onWrote,
	"On 3/3/26 9:14 AM, Casefile wrote:",
	"On Tuesday, Casefile wrote:",
	"On Mar 3, 2026, 09:14 +0000, Casefile <host@example.org>, wrote:",
	"On March 3, 2026 9:14:07 AM GMT+01:00, Casefile <host@example.org> wrote:",
	"On Tue, Mar 3, 2026 at 9:14 AM It Was The Butler <host@example.org> wrote:",
	"On Tue, Mar 3, 2026 at 9:14 AM Casefile <\nhost+abcdefghijkl@example.org> wrote:",
	"On Tue, Mar 3, 2026 at 9:14 AM Casefile <host+abcdefghijkl@example.org>\nwrote:",
	"On Tue, Mar 3, 2026 at 9:14 AM Casefile\n<host@example.org\n<mailto:host@example.org>> wrote:",
	"On Tuesday, March 3rd, 2026 at\n9:14 AM, Casefile <host@example.org> wrote:",
	"---- On Tue, 03 Mar 2026 09:14:07 +0000 Casefile <host@example.org> wrote ---",
	"--- On Tue, 3/3/26, Casefile <host@example.org> wrote:",
	"---- Casefile wrote ----",
	"Casefile wrote:",
	"Casefile <host@example.org> writes:",
	"Casefile <host@example.org> wrote on 03/03/2026 09:14:07 AM:",
	"Casefile wrote on 3/3/26 09:14:",
	"Quoting Casefile <host@example.org>:",
	"Quoting Casefile (2026-03-03 09:14:07)",
	"* Casefile <host@example.org> [2026-03-03 09:14]:",
	"In a message dated 3/3/2026 9:14:07 AM, host@example.org writes:",
	"3 Mar 2026, 09:14 by host@example.org:",
	"Tuesday, March 3, 2026, 9:14:07 AM, you wrote:",
	"Am 03.03.26 um 09:14 schrieb Casefile:",
	"Casefile <host@example.org> schrieb am Di., 3. März\n2026, 09:14:",
	"Casefile <host@example.org> hat am 03.03.2026 09:14 CET geschrieben:",
	"Le 3 mars 2026 à 09:14, Casefile a écrit\u00a0:",
	"El 3/3/26 a las 9:14, Casefile escribió:",
	"Em ter., 3 de mar. de 2026 às 09:14, Casefile <host@example.org>\nescreveu:",
	"Il giorno mar 3 mar 2026 alle ore 09:14 Casefile <host@example.org> ha\nscritto:",
	"Op 3 mrt. 2026 om 09:14 heeft Casefile <host@example.org> het volgende geschreven:",
	"Den tis 3 mars 2026 09:14Casefile <host@example.org> skrev:",
	"ti 3. maalisk. 2026 klo 9.14 Casefile (host@example.org) kirjoitti:",
	"W dniu 3.03.2026 o 09:14, Casefile pisze:",
	"Wiadomość napisana przez Casefile <host@example.org> w dniu 03.03.2026, o godz. 09:14:",
	"Casefile <host@example.org> ezt írta (időpont: 2026. márc. 3., K, 9:14):",
	"Casefile <host@example.org>, 3 Mar 2026 Sal, 09:14 tarihinde şunu\nyazdı:",
	"вт, 3 мар. 2026 г. в 09:14, Casefile <host@example.org>:",
	"Вторник, 3 марта 2026, 9:14 +03:00 от Casefile <host@example.org>:",
	"Στις Τρί 3 Μαρ 2026 στις 9:14 π.μ., ο/η Casefile <host@example.org> έγραψε:",
	"\u202bבתאריך יום ג׳, 3 במרץ 2026 ב-9:14 מאת \u202aCasefile\u202c\u200f <\u202ahost@example.org\u202c\u200f>:\u202c",
	"في الثلاثاء، ٣ مارس ٢٠٢٦ في ٩:١٤ ص تمت كتابة ما يلي بواسطة Casefile <host@example.org>:",
	"在 2026-03-03 09:14:07，\"Casefile\" <host@example.org> 写道：",
	"Casefile <host@example.org> 于2026年3月3日周二 09:14写道：",
	"2026/03/03 9:14、Casefile <host@example.org>のメール:",
	"2026년 3월 3일 (화) 오전 9:14, Casefile <host@example.org>님이 작성:",
	"Ar Maw, 3 Maw 2026 am 09:14 Casefile <host@example.org> ysgrifennodd:",
	"-------- Original Message --------\n" + onWrote,
}

func TestAttributions(t *testing.T) {
	quote := withQuoteMarks(turnLetter)
	for _, a := range attributions {
		checkExtract(t, "Library please\n"+a+"\n\n"+quote+"\n\nend", "", "Library please\n\nend")
		checkExtract(t, "move H7\n"+a+"\n"+turnLetter, "", "move H7")
		checkExtract(t, a+"\n\n"+turnLetter, "", "")
		checkExtract(t, "", asHTML("pass\n"+a)+"<blockquote>"+asHTML(turnLetter)+"</blockquote>end", "pass\n\nend")
	}
}

func TestUnmarkedQuoting(t *testing.T) {
	for _, opener := range []string{
		headers,
		strings.ReplaceAll(headers, "\n", "\n\n"),
		outlookRule + "\n" + headers,
		"-----Original Message-----",
		"-----Ursprüngliche Nachricht-----\nVon: Casefile",
		"----- Reply message -----\nFrom: \"Casefile\" <host@example.org>",
		"-----Teachtaireacht bhunaidh-----\nÓ: Casefile <host@example.org>\nSeolta: 3 Márta 2026\nChuig: Ada",
		"*From:* Casefile <host@example.org>\n*Sent:* Tuesday\n*To:* Ada",
		"From: Casefile\nSent: Tuesday\nTo: Ada\nSubject: Your turn",
		"From: Casefile\n[mailto:host@example.org]\nSent: 03 March 2026 09:14",
		"Nosūtītājs: Casefile\nNosūtīts: 2026. gada 3. marts 09:14\nKam: Ada\nTēma: Your turn",
		"Gesendet: Dienstag, 03. März 2026 um 09:14 Uhr\nVon: \"Casefile\" <host@example.org>\nAn: ada@example.net",
		"Subject: Your turn\nDate: Tue, 3 Mar 2026 09:14\nFrom: host@example.org",
		"------------------ 原始邮件 ------------------\n发件人: \"Casefile\" <host@example.org>;",
		"发件人：Casefile <host@example.org>\n发送时间：2026年3月3日\n收件人：Ada",
		"From:\tCasefile/Games/Example\nTo:\tAda/Sales/Example\nDate:\t03/03/2026 09:14",
		"Casefile <host@example.org>\n03/03/2026 09:14 AM\n\nTo\nAda\ncc\n\nSubject\nYour turn",
		"  Original Message  \nFrom: host@example.orgSent: March 3, 2026 9:14 AMTo: Ada",
		">>> Casefile <host@example.org> 3/3/2026 9:14 AM >>>",
		"> " + onWrote + "\n>",
		"---------- Forwarded message ---------",
		"-------- Weitergeleitete Nachricht --------",
		"----- Forwarded by Ada/Sales on 03/03/2026 09:20 -----",
		"Begin forwarded message:",
		"Début du message réexpédié :",
	} {
		for _, typed := range []string{"", "Library please", "Move: Library"} {
			mail := typed + "\n" + opener + "\n\n" + turnLetter
			checkExtract(t, mail, "", typed)
			checkExtract(t, "", asHTML(mail), typed)
		}
	}
}

func TestReplyLayouts(t *testing.T) {
	quote := withQuoteMarks(turnLetter)
	for name, c := range map[string]struct{ plain, want string }{
		"inline":                    {"> Where to?\nmove Hall\n> And then?\nend\n> Bye", "move Hall\n\nend"},
		"nested and indented marks": {">> move Kitchen\n  > > end\n| yes\nCF> no\n＞pass\nhelp", "help"},
		"below headers and marks":   {"----- Original Message -----\n" + headers + "\n\n" + quote + "\n\npass", "pass"},
		"under the attribution":     {onWrote + "\n\npass\n\n" + quote, "pass"},
		"under a quoted one":        {"> " + onWrote + "\n\npass\n\n" + quote, "pass"},
		"inside an unmarked quote":  {headers + "\n\nWhere to?\nmove Hall\nYour cards: Knife", ""},
		"marks in an unmarked one":  {onWrote + "\nSend\nmove Hall\n> a | b\nor\nend", ""},
		"a forwarded reply":         {"help\n--- Forwarded message ---\n" + onWrote + "\n" + quote + "\npass", "help"},
		"glued attribution":         {"On we go. Pass" + onWrote + " Send\nend", "On we go. Pass"},
		"glued title":               {"PassSent from my Galaxy-------- Original message --------From: x\nend", "Pass"},
		"the player's own rule":     {"Hello\n" + outlookRule + "\nmove Hall\n-----\nend", "Hello\n\nmove Hall\n\nend"},
	} {
		t.Run(name, func(t *testing.T) { checkExtract(t, c.plain, "", c.want) })
	}
}

func TestRewrappedQuoting(t *testing.T) {
	for padding := range 80 {
		talk := `Colonel Mustard says: "` + strings.Repeat("a ", padding/2) + strings.Repeat("x", padding%2) +
			`so. Accuse Plum, Rope, Hall"`
		for column := 60; column <= widestWrap; column++ {
			quote := wrapped(withQuoteMarks(talk+"\n"+turnLetter), column)
			checkExtract(t, "pass\n\n"+onWrote+"\n"+quote+"\n\nhelp", "", "pass\n\nhelp")
			if t.Failed() {
				t.Fatalf("column %d:\n%s", column, quote)
			}
		}
	}
}

func TestAnswerStraightUnderALongQuotedLine(t *testing.T) {
	const full = "> Professor Plum has made a suggestion, and you are the next one to answer."
	checkExtract(t, full+"\nshow Knife\n> Bye", "", "show Knife")
	checkExtract(t, "> To move and suggest in one mail, send: move Library and suggest Plum, Rope\nmove Hall\n> Bye", "", "move Hall")
	checkExtract(t, "> To move and suggest in one mail, send: move Library and suggest Plum, Rope\nmove Hall", "", "move Hall")
	unwrapped, _, _ := strings.Cut(turnLetter, "\n- Study")
	checkExtract(t, withQuoteMarks(unwrapped)+"\nmove Hall\n> Bye", "", "move Hall")
}

func TestHardWrapsAreUndone(t *testing.T) {
	for _, typed := range []string{
		"I accuse Colonel Mustard of committing the murder in the Billiard Room with the Lead Pipe!\nend",
		"say Whoever left those muddy footprints all across the terrace last night. Own up, and do it before the gong goes for dinner\nmove Hall",
		"Having thought about it for a good long while now, I really do not want to accuse Plum, Rope, Hall",
		"I am not sure that there is enough evidence on the table for anybody just yet accuse Plum, Rope, Hall",
		"say Whoever left those muddy footprints across the terrace had best own up\nmove Hall",
		"say Whoever left those muddy footprints across the terrace had best own up\nI accuse Plum, Rope, Hall",
		"Sorry for the delay, everyone, it has been a terribly busy week at work.\nLibrary please",
		"move Hall\nsuggest Plum, Rope",
	} {
		checkExtract(t, wrapped(typed, 76), "", typed)
	}
}
