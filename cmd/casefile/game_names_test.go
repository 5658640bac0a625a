package main

import "testing"

func TestCommandsTakeTheNameOfARunningGame(t *testing.T) {
	t.Parallel()
	s := newHostShell(t)
	first := s.newGame("--name", "Été Sleuths")
	s.call("game", "list").prints("NAME", "Été Sleuths")
	s.call("game", "list", "--json").printsJSON(`[{"name": "Été Sleuths"}]`)
	s.call("game", "pause", "été  sleuths").prints()
	s.call("game", "show", "Été Sleuths", "--json").printsJSON(`{"id": "` + first + `", "status": "paused"}`)
	s.call("game", "show", "Été").refuses(failed, `no game "Été"`)
	s.call("game", "show", "").refuses(failed, "no game")

	second := s.newGame("--name", "Été Sleuths")
	s.call("game", "abort", "Été Sleuths").refuses(failed, "2 running games", first, second)
	s.call("game", "abort", first).prints()
	s.call("game", "show", "Été Sleuths", "--json").printsJSON(`{"id": "` + second + `"}`)

	s.newGame("--name", second)
	s.call("game", "abort", second).prints()
	s.call("game", "log", "Été Sleuths").refuses(failed, "no running game", first, second)
}
