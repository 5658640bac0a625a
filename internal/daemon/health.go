package daemon

import (
	"context"

	"casefile/internal/referee/health"
	"casefile/internal/store"
)

// Health says how the installation stands.
func (d *Daemon) Health(ctx context.Context) (health.Report, error) {
	return store.Get(ctx, d.Store, func(tx *store.Tx) (health.Report, error) { return health.Check(tx, d.Now().In(d.Zone), d.Outage) })
}

// cannotRead records why the inbox could not be read, for Health to say.
func (d *Daemon) cannotRead(ctx context.Context, why error) {
	// If even this fails, the log already has the first error.
	_ = d.Store.Update(ctx, func(tx *store.Tx) error {
		return tx.SetTrouble(store.Reading, store.Trouble{Why: why.Error(), Since: d.Now()})
	})
}
