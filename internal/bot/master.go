package bot

import (
	"casefile/game"
	"casefile/internal/deduce"
)

func (s *seat) playMaster() []game.Order { return s.playByList(deduce.All(s.View).Candidates()) }
