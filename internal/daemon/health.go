package daemon

import (
	"context"

	"casefile/internal/health"
	"casefile/internal/store"
)

// Health says how the installation stands.
func (d *Daemon) Health(ctx context.Context) (health.Report, error) {
	site := health.Site{Host: d.Lobby.Host, Outage: d.Outage, Serving: d.Running()}
	return store.Get(ctx, d.Store, func(tx *store.Tx) (health.Report, error) { return health.Check(tx, d.Now().In(d.Zone), site) })
}
