package plugins

// Objection is one reason why a plugin turns a pod down. It is part of saved attempts.
type Objection struct {
	Plugin string `json:"plugin,omitempty"`
	// Reason is in the real scheduler's words.
	Reason string `json:"reason"`
	Cause
}

// Cause names the particulars that a reason leaves out. Each ID has sentences in package i18n.
type Cause struct {
	ID   string   `json:"cause"`
	Args []string `json:"args,omitempty"`
}

// Because makes a Cause.
func Because(id string, args ...string) Cause { return Cause{id, args} }

// Verdict collects the objections to one node.
type Verdict struct {
	// Explain asks for every objection and its cause. Otherwise a filter gives the reasons that the
	// real one would, and no time goes into causes.
	Explain    bool
	Objections []Objection
	// Final means that removing pods from the node cannot help.
	Final bool
}

// Object turns the node down as it is now, and reports whether further objections are wanted.
func (v *Verdict) Object(reason string, cause func() Cause) (more bool) {
	objection := Objection{Reason: reason}
	if v.Explain {
		objection.Cause = cause()
	}
	v.Objections = append(v.Objections, objection)
	return v.Explain
}

// Veto is Object where no preemption can help.
func (v *Verdict) Veto(reason string, cause func() Cause) (more bool) {
	v.Final = true
	return v.Object(reason, cause)
}

func refuse(reason string, cause Cause) Test {
	return Test{Refusal: &Objection{Reason: reason, Cause: cause}}
}
