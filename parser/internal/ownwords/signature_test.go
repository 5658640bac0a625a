package ownwords

import "testing"

func TestSignaturesAndDisclaimersAreLeftOut(t *testing.T) {
	for _, closing := range []string{
		"-- \nAda\nyes",
		"--\nPass the word",
		"Sent from my iPhone",
		"Sent from my Verizon, Samsung Galaxy smartphone",
		"Sent from my BlackBerry 10 smartphone on the Rogers network.",
		"Sent from my phone, please excuse typos",
		"Sent from my Android device with K-9 Mail. Please excuse my brevity.",
		"Sent from Mail<https://example.com/?id=5> for Windows",
		"Sent via Superhuman ( https://example.com )",
		"Get Outlook for Android<https://example.com/a>",
		"Von meinem iPad gesendet",
		"Diese Nachricht wurde von meinem Android Mobiltelefon mit GMX Mail gesendet.",
		"Envoyé de mon iPhone",
		"Enviado do meu iPhone",
		"Verstuurd vanaf mijn iPhone",
		"Отправлено из мобильной Почты Mail.ru",
		"iPhoneから送信",
		"发自我的iPhone",
		"나의 iPhone에서 보냄",
		"Thanks,\nMr. Green",
		"cheers,\nada",
		"Best wishes,\n\nAda van Quill\nGreen Hall\nMove Hall, Dock Road",
		"Kind regards,\n\nRobin Green\n\nShow Manager\n\nMove with us to the Study Centre",
		"Regards\nRobin Green, Show Manager\nGreen Hall",
		"Regards, Robin Green\nGreen Hall",
		"Thanks & regards,\nRobin Green (she/her)\nStudy Hall\nPass holders welcome",
		"Sincerely,\nRobin Green\nHead of Library\nGreen Hall",
		"Mit freundlichen Grüßen\ni. A. Robin Green\nShow GmbH",
		"Regards,\nRobin Green\nMove Hall",
		"Regards,\nRobin\nMove Hall\n12 Dock Road",
		"Robin Green\nShow Manager\nGreen Hall",
		"Robin Green | Show Rope Ltd\nMove Hall",
		"Dr. Robin Green\nGreen Hall\n+44 20 7946 0000",
		"This e-mail is confidential. If it is not for you, do not\npass\nit on.",
		"CONFIDENTIALITY NOTICE\n\nIf this is not for you, please\nresign\n",
		"The information in this mail is meant only for\nthe addressee. Visitors need a\npass.",
		"Acme mail is confidential and privileged, and meant for the recipient, who may\nshow Rope",
		"Diese E-Mail enthält vertrauliche Informationen.",
		"Please consider the environment before printing this e-mail.",
		outlookRule + "\nAcme takes no blame. Visitors need a\npass.",
	} {
		checkExtract(t, "move Study\n\n"+closing+"\n\n"+headers+"\n\n"+turnLetter, "", "move Study")
		checkExtract(t, "move Study\n"+closing, "", "move Study")
		checkExtract(t, "", asHTML("move Study\n\n"+closing), "move Study")
		checkExtract(t, "\n"+closing+"\n\n"+onWrote+"\n> end", "", "")
	}
}

func TestWordsAfterASignOffAreKept(t *testing.T) {
	for _, c := range []struct{ closing, after string }{
		{"Thanks,\nAda", "P.S. suggest Plum, Rope"},
		{"Regards,\nAda Quill\nShow Manager", "PS: I accuse Plum,\nwith the Rope"},
		{"Cheers,\nAda", "Suggest Plum with the Rope"},
		{"Cheers,\nAda", "I suggest Plum with the Rope"},
		{"Cheers,\nAda", "Oh, and suggest Plum, Rope"},
		{"Cheers,\nAda", "say see you at the office"},
		{"Cheers,\nAda", "away until 2026-03-10"},
		{"Cheers,\nAda\nSent from my iPhone", "End"},
		{"Sent from my iPhone", "Plum with the Rope"},
		{"-- \nAda\n> And then?", "end"},
	} {
		checkExtract(t, "move Hall\n\n"+c.closing+"\n\n"+c.after, "", "move Hall\n\n"+c.after)
		checkExtract(t, "move Hall\n"+c.closing+"\n"+c.after, "", "move Hall\n\n"+c.after)
	}
}

func TestBannersAreLeftOut(t *testing.T) {
	for _, banner := range []string{
		"CAUTION: This email originated from outside of the organization. Do not\nclick links or open attachments unless you recognize the sender and know\nthe content is safe.",
		"You don't often get email from ada@example.net. Learn why this is important<https://example.com>",
		"[EXTERNAL]",
		"External email: use caution\n" + outlookRule,
	} {
		checkExtract(t, banner+"\nLibrary please", "", "Library please")
	}
	checkExtract(t, "[External] move Hall", "", "move Hall")
}
