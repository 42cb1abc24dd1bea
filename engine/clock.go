package engine

import (
	"fmt"
	"sync"
	"time"

	"github.com/ckalab/ckalab/engine/internal/store"
)

const (
	// maxAdvance is the most time that may pass in one go.
	maxAdvance = 366 * 24 * time.Hour
	// maxMoments is how many times the cluster may have to act while it does.
	maxMoments = 200_000
)

// Now is the simulated time.
func (c *Cluster) Now() time.Time { return view(c, (*store.Store).Now) }

// Version grows with every change to an API object, and goes back with Revert.
func (c *Cluster) Version() uint64 { return view(c, (*store.Store).Version) }

// Advance lets simulated time pass, at once.
func (c *Cluster) Advance(d time.Duration) error {
	if d < 0 || d > maxAdvance {
		return fmt.Errorf("cannot advance the clock by %s: the limit is 0 to 366 days", d)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	start, moments := c.loop.Store.Now(), 0
	c.loop.Advance(d, func() bool {
		moments++
		return moments < maxMoments
	})
	if passed := c.loop.Store.Now().Sub(start); passed < d {
		return fmt.Errorf("the clock stopped after %s: the limit is %d timed actions in one advance", passed, maxMoments)
	}
	return nil
}

// following counts those who want the clock to follow real time.
type following struct {
	count int
	stop  chan struct{}
}

// FollowRealTime advances the clock by a second every second until stop is called. However many
// callers follow at once, the clock runs at that speed.
func (c *Cluster) FollowRealTime() (stop func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.following.count++; c.following.count == 1 {
		c.following.stop = make(chan struct{})
		go c.tick(c.following.stop)
	}
	return sync.OnceFunc(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.following.count--; c.following.count == 0 {
			close(c.following.stop)
		}
	})
}

func (c *Cluster) tick(stop <-chan struct{}) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-stop:
			return
		case <-ticker.C:
			_ = c.Advance(time.Second) // one second is within every limit
		}
	}
}
