package scheduler

import "github.com/ckalab/ckalab/engine/internal/store"

// LogEntry is a line that the real scheduler would print if run with -v=Level or more.
type LogEntry struct {
	Level          int
	Severity       byte
	Place, Message string
	Pairs          []string
}

// Logger takes the log of the instance with the given ID.
type Logger func(s *store.Store, instance string, entry LogEntry)

func (t turn) logBound(node string) {
	t.print(LogEntry{2, 'I', "schedule_one.go:346", "Successfully bound pod to node", []string{"pod", t.pod.Key, "node", node}})
}

func (t turn) logPostponed(failed bool, message string) {
	entry := LogEntry{2, 'I', "schedule_one.go:1077", "Unable to schedule pod; no fit; waiting", []string{"pod", t.pod.Key, "err", message}}
	if failed {
		entry = LogEntry{0, 'E', "schedule_one.go:1079", "Error scheduling pod; retrying", []string{"err", message, "pod", t.pod.Key}}
	}
	t.print(entry)
}

func (t turn) print(entry LogEntry) {
	if t.log != nil {
		t.log(t.Store, t.profile.instance.ID, entry)
	}
}
