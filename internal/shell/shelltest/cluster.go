// Package shelltest has a stand-in cluster and a shell on it, for tests.
package shelltest

import (
	"context"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ckalab/ckalab/internal/shell"
)

var epoch = time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC)

// Cluster is a clock in front of a handler.
type Cluster struct {
	http.Handler
	// OnFollow, if set, is called when the clock starts to follow real time.
	OnFollow func()

	mu        sync.Mutex
	elapsed   time.Duration
	followers int
}

// Now is the simulated time.
func (c *Cluster) Now() time.Time { return epoch.Add(c.Elapsed()) }

// Elapsed is the sum of all advances.
func (c *Cluster) Elapsed() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.elapsed
}

// Advance moves the clock.
func (c *Cluster) Advance(d time.Duration) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.elapsed += d
	return nil
}

// FollowRealTime only counts its callers.
func (c *Cluster) FollowRealTime() (stop func()) {
	c.addFollowers(1)
	if c.OnFollow != nil {
		c.OnFollow()
	}
	return func() { c.addFollowers(-1) }
}

// Following reports whether a FollowRealTime has not been stopped.
func (c *Cluster) Following() bool { return c.addFollowers(0) > 0 }

func (c *Cluster) addFollowers(n int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.followers += n
	return c.followers
}

// Open fills in what config lacks, for the nodes controlplane and node01 (10.0.0.2), and opens a
// shell that is closed with the test.
func Open(t testing.TB, config shell.Config) *shell.Shell {
	t.Helper()
	if config.Dir == "" {
		config.Dir = t.TempDir()
	}
	if config.Cluster == nil {
		config.Cluster = &Cluster{}
	}
	config.Host = "controlplane"
	config.Resolve = func(name string) (string, bool) {
		if name == "node01" || name == "10.0.0.2" {
			return "node01", true
		}
		return "", false
	}
	s, err := shell.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

// Run returns all that source prints, and its status.
func Run(ctx context.Context, s *shell.Shell, source string) (output string, status int) {
	var text strings.Builder
	status = s.Run(ctx, source, shell.IO{Stdout: &text, Stderr: &text})
	return text.String(), status
}
