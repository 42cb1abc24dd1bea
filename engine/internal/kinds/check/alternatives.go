package check

// Alternative is one of several fields that exclude each other.
type Alternative struct {
	name     string
	validate func(At) // nil when the field is not set
}

// Either names an optional field and the way to check it.
func Either[T any](name string, value *T, validate func(At, *T)) Alternative {
	if value == nil {
		return Alternative{}
	}
	return Alternative{name, func(at At) { validate(at, value) }}
}

// ExactlyOne checks the first alternative that is set, and forbids the rest.
func (a At) ExactlyOne(what string, alternatives ...Alternative) {
	found := false
	for _, alternative := range alternatives {
		switch {
		case alternative.validate == nil:
		case found:
			a.Child(alternative.name).Forbidden("may not specify more than 1 " + what)
		default:
			found = true
			alternative.validate(a.Child(alternative.name))
		}
	}
	if !found {
		a.Required("must specify a " + what)
	}
}
