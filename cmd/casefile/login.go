package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"casefile/internal/config"
	"casefile/internal/config/oauth"
	"casefile/internal/daemon"
)

type loginCommand struct {
	Browser bool `help:"Sign in through a link, even if the provider offers a code to type."`
}

func (c loginCommand) Run(e *env, settings config.Config) error {
	forIMAP, imapErr := settings.IMAP.OAuth()
	forSMTP, smtpErr := settings.SMTP.OAuth()
	if err := cmp.Or(imapErr, smtpErr); err != nil {
		return err
	}
	login := oauth.Login{Client: forIMAP, Username: settings.IMAP.Username, In: os.Stdin, Out: e.stdout}
	if forIMAP == nil {
		login.Client, login.Username = forSMTP, settings.SMTP.Username
	}
	var err error
	switch {
	case login.Client == nil:
		return fmt.Errorf("%s logs in by password; for OAuth2, add an [oauth2] section and remove the passwords", e.configPath)
	case c.Browser && login.AuthURL == "":
		return errors.New("--browser needs oauth2.auth_url")
	case c.Browser || login.DeviceURL == "":
		err = login.ByBrowser(e.ctx)
	default:
		err = login.ByDevice(e.ctx)
	}
	if err != nil {
		return err
	}
	e.printf("Saved the token in %s, where a running daemon will find it. To try it, run: casefile check\n", login.TokenFile)
	return e.withDaemon(func(d *daemon.Daemon) error { return d.Store.Update(e.ctx, daemon.TryLoginsAgain) })
}
