package cache

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// Nodes lists the nodes in the order in which they are searched: one from each zone in turn, so
// that a sample of a large cluster covers all zones.
func (c *Cache) Nodes() []*Node {
	if c.order != nil {
		return c.order
	}
	c.order = make([]*Node, 0, len(c.nodes))
	seen := map[[2]string]int{}
	for _, name := range slices.Sorted(maps.Keys(c.nodes)) {
		if n := c.Node(name); n != nil {
			zone := [2]string{n.Labels[corev1.LabelTopologyRegion], n.Labels[corev1.LabelTopologyZone]}
			n.position = seen[zone] // its round, for now
			seen[zone]++
			c.order = append(c.order, n)
		}
	}
	slices.SortStableFunc(c.order, func(a, b *Node) int { return cmp.Compare(a.position, b.position) })
	for i, n := range c.order {
		n.position = i
	}
	return c.order
}

// NoDomain is the domain of the nodes that lack a topology's label.
const NoDomain = 0

// Topology numbers the values of one node label, so that counts by domain fit in a slice.
type Topology struct {
	Key     string
	values  []string
	domains []int32
}

// Topology groups the nodes by a label.
func (c *Cache) Topology(key string) *Topology {
	if t := c.topologies[key]; t != nil {
		return t
	}
	t := &Topology{Key: key, values: []string{NoDomain: ""}, domains: make([]int32, len(c.Nodes()))}
	numbers := map[string]int32{}
	for i, n := range c.Nodes() {
		value, ok := n.Labels[key]
		if !ok {
			continue
		}
		if numbers[value] == NoDomain {
			numbers[value] = int32(len(t.values))
			t.values = append(t.values, value)
		}
		t.domains[i] = numbers[value]
	}
	if c.topologies == nil {
		c.topologies = map[string]*Topology{}
	}
	c.topologies[key] = t
	return t
}

// Domain is the number of n's domain, below Size.
func (t *Topology) Domain(n *Node) int { return int(t.domains[n.position]) }

// Size is the number of domains, NoDomain included.
func (t *Topology) Size() int { return len(t.values) }

// Name writes a domain as a label: "zone=west".
func (t *Topology) Name(domain int) string { return t.Key + "=" + t.values[domain] }
