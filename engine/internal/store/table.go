package store

import (
	"encoding/json"
	"iter"

	"github.com/tidwall/btree"
)

// Table names some state that a component keeps beside the API objects, so that it forks and is
// saved with them. Declare one as a constant:
//
//	const deadlines store.Table[time.Time] = "taint-eviction/deadlines"
//
// V must survive a trip through JSON. Names and JSON are part of saved attempts: add, never rename.
type Table[V any] string

// Row is one entry of a table.
type Row[V any] struct {
	Key   string
	Value V
}

// Get finds the value under key.
func (t Table[V]) Get(s *Store, key string) (value V, ok bool) {
	if tree := t.tree(s); tree != nil {
		stored, _ := tree.Get(key)
		value, ok = stored.(V)
	}
	return value, ok
}

// Put sets the value under key and takes it over.
func (t Table[V]) Put(s *Store, key string, value V) { s.table(string(t)).Set(key, value) }

// Delete drops key, if it is there.
func (t Table[V]) Delete(s *Store, key string) {
	if tree := s.tables[string(t)]; tree != nil {
		tree.Delete(key)
	}
}

// Rows gives the entries whose keys start with prefix, in key order.
func (t Table[V]) Rows(s *Store, prefix string) []Row[V] {
	var rows []Row[V]
	for key, stored := range withPrefix(t.tree(s), prefix) {
		if value, ok := stored.(V); ok {
			rows = append(rows, Row[V]{key, value})
		}
	}
	return rows
}

// Values is Rows without the keys, for a reader that keeps few of them and writes nothing meanwhile.
func (t Table[V]) Values(s *Store, prefix string) iter.Seq[V] {
	return func(yield func(V) bool) {
		for _, stored := range withPrefix(t.tree(s), prefix) {
			if value, ok := stored.(V); ok && !yield(value) {
				return
			}
		}
	}
}

// First is the entry with the lowest key.
func (t Table[V]) First(s *Store) (Row[V], bool) {
	for key, stored := range withPrefix(t.tree(s), "") {
		if value, ok := stored.(V); ok {
			return Row[V]{key, value}, true
		}
	}
	return Row[V]{}, false
}

// tree finishes what Load began: only a table's reader knows the type of its values. A value that
// does not decode stays as JSON, which readers pass over and Save keeps.
func (t Table[V]) tree(s *Store) *btree.Map[string, any] {
	tree := s.tables[string(t)]
	if !s.undecoded[string(t)] {
		return tree
	}
	delete(s.undecoded, string(t))
	keys, values := tree.KeyValues()
	for i, stored := range values {
		var value V
		if raw, ok := stored.(json.RawMessage); ok && json.Unmarshal(raw, &value) == nil {
			tree.Set(keys[i], value)
		}
	}
	return tree
}

func (s *Store) table(name string) *btree.Map[string, any] {
	if s.tables[name] == nil {
		s.tables[name] = &btree.Map[string, any]{}
	}
	return s.tables[name]
}
