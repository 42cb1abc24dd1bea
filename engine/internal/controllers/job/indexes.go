package job

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// indexes is a set of completion indexes, as ascending ranges that do not touch.
type indexes []span

// span includes both ends.
type span struct{ first, last int }

// parseIndexes reads such as "0-2,5", and passes over what is malformed.
func parseIndexes(text string) (set indexes) {
	for part := range strings.SplitSeq(text, ",") {
		from, to, _ := strings.Cut(part, "-")
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(cmp.Or(to, from))
		if firstErr == nil && lastErr == nil && first <= last {
			set = append(set, span{first, last})
		}
	}
	return set.merged()
}

func (set indexes) merged() (merged indexes) {
	slices.SortFunc(set, func(a, b span) int { return cmp.Compare(a.first, b.first) })
	for _, s := range set {
		if n := len(merged); n > 0 && s.first-1 <= merged[n-1].last {
			merged[n-1].last = max(merged[n-1].last, s.last)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

func (set indexes) String() string {
	var parts []string
	for _, s := range set {
		switch s.last - s.first {
		case 0:
			parts = append(parts, strconv.Itoa(s.first))
		case 1:
			parts = append(parts, fmt.Sprintf("%d,%d", s.first, s.last))
		default:
			parts = append(parts, fmt.Sprintf("%d-%d", s.first, s.last))
		}
	}
	return strings.Join(parts, ",")
}

func (set indexes) with(index int) indexes {
	return append(slices.Clone(set), span{index, index}).merged()
}

func (set indexes) has(index int) bool {
	i, _ := slices.BinarySearchFunc(set, index, func(s span, index int) int { return cmp.Compare(s.last, index) })
	return i < len(set) && set[i].first <= index
}

func (set indexes) count() int { return set.shared(indexes{{0, math.MaxInt32}}) }

// shared counts the indexes that are in both sets.
func (set indexes) shared(other indexes) (n int) {
	for _, a := range set {
		for _, b := range other {
			n += max(min(a.last, b.last)-max(a.first, b.first)+1, 0)
		}
	}
	return n
}

func (set indexes) below(end int) (kept indexes) {
	for _, s := range set {
		if s.first < end {
			kept = append(kept, span{s.first, min(s.last, end-1)})
		}
	}
	return kept
}
