package scheduler

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ckalab/ckalab/engine/internal/scheduler/cache"
	"github.com/ckalab/ckalab/engine/internal/scheduler/plugins"
)

// sampleFloor is the number of nodes up to which all are looked at.
const sampleFloor = 100

// findings are what the filters made of the nodes that they looked at.
type findings struct {
	feasible []*cache.Node
	// crowded are the nodes that might do if some pods left them.
	crowded  []*cache.Node
	reasons  histogram
	examined int
}

// search filters the nodes from the given position on, until enough are feasible.
func (c *cycle) search(start, enough int) findings {
	nodes, f := c.Cache.Nodes(), findings{reasons: histogram{}}
	if c.refusal != nil {
		return f
	}
	var v plugins.Verdict
	if nominee := c.Cache.Node(nomination(c.Pod.Pod)); nominee != nil && c.fits(nominee, &v) {
		return findings{feasible: []*cache.Node{nominee}}
	}
	f.feasible = make([]*cache.Node, 0, min(enough, len(nodes)))
	for i := 0; i < len(nodes) && len(f.feasible) < enough; i++ {
		node := nodes[(start+i)%len(nodes)]
		if !c.considers(node) {
			f.reasons[c.narrowedReason()]++
			continue
		}
		f.examined++
		if c.fits(node, &v) {
			f.feasible = append(f.feasible, node)
		} else if len(f.feasible) == 0 { // the reasons matter only if no node will do
			f.reasons.add(&v)
			if !v.Final {
				f.crowded = append(f.crowded, node)
			}
		}
	}
	return f
}

func (c *cycle) narrowedReason() string {
	return "node(s) didn't satisfy plugin(s) [" + c.narrowedBy + "]"
}

// sampleSize is how many feasible nodes are enough to choose from.
func (p profile) sampleSize(nodes int) int {
	percentage := p.Percentage
	if percentage == 0 {
		percentage = max(50-nodes/125, 5)
	}
	return max(nodes*percentage/100, sampleFloor)
}

// histogram counts nodes by reason.
type histogram map[string]int

func (h histogram) add(v *plugins.Verdict) {
	for _, objection := range v.Objections {
		h[objection.Reason]++
	}
}

// String sorts as text, so "10 ..." comes before "2 ...".
func (h histogram) String() string {
	var parts []string
	for reason, count := range h {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, reason))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, ", ")
}

func (c *cycle) noneAvailable(why string) string {
	return fmt.Sprintf("0/%d nodes are available: %s.", len(c.Cache.Nodes()), why)
}
