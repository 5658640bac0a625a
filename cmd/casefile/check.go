package main

import (
	"time"

	"casefile/internal/daemon/checkup"
	"casefile/internal/when"
)

type checkCommand struct {
	Wait string `help:"How long to wait for the test mail." default:"60s" placeholder:"D"`
}

func (c checkCommand) Run(e *env) error {
	wait, err := when.Duration(c.Wait)
	if err != nil {
		return wrong("--wait: %w", err)
	}
	run := checkup.Checkup{ConfigPath: e.configPath, Timeout: 15 * time.Second, Wait: wait, Out: e.stdout}
	return run.Run(e.ctx)
}
