// Package layout tests how the project's folders depend on each other.
package layout
