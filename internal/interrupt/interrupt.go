// Package interrupt lets a source of randomness end the work that draws from it.
package interrupt

// Err returns the error of a source that has a method Err, as a context has, and
// otherwise nil.
func Err(source any) error {
	if stoppable, ok := source.(interface{ Err() error }); ok {
		return stoppable.Err()
	}
	return nil
}
