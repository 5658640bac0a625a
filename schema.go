// Package casefile holds the schema of the database. The program is cmd/casefile.
package casefile

import _ "embed"

//go:embed schema.sql
var schema string

// Schema returns the SQL that makes a fresh database of the current format.
func Schema() string { return schema }
