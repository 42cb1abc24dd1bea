package store

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"strconv"

	"k8s.io/apimachinery/pkg/types"
)

// Chance comes from hashing the seed with the thing decided, not from one stream, so that an
// unrelated write never changes an outcome.

// Hash stands in for a random number in names and ids.
func (s *Store) Hash(parts ...string) uint64 { return hash(s.seed, parts) }

// Tie stands in for a random number where Kubernetes picks among equals.
func (s *Store) Tie(parts ...string) uint64 { return hash(s.tieSeed, parts) }

// SetTieSeed changes how later ties fall and leaves names as they would have been.
func (s *Store) SetTieSeed(seed uint64) { s.tieSeed = seed }

// Suffix is five characters of the kind that ends a generated name.
func (s *Store) Suffix(parts ...string) string {
	const alphabet = "bcdfghjklmnpqrstvwxz2456789"
	n, suffix := s.Hash(parts...), make([]byte, 5)
	for i := range suffix {
		suffix[i] = alphabet[n%uint64(len(alphabet))]
		n /= uint64(len(alphabet))
	}
	return string(suffix)
}

// NewUID is an id for the next object to be stored.
func (s *Store) NewUID(key string) types.UID {
	version := strconv.FormatUint(s.version, 10)
	high, low := s.Hash("uid", key, version), s.Hash(version, key)
	return types.UID(fmt.Sprintf("%08x-%04x-4%03x-%04x-%012x",
		high>>32, high>>16&0xffff, high&0xfff, low>>48&0x3fff|0x8000, low&(1<<48-1)))
}

func hash(seed uint64, parts []string) uint64 {
	data := binary.LittleEndian.AppendUint64(make([]byte, 0, 128), seed)
	for _, part := range parts {
		data = append(append(data, part...), 0)
	}
	h := fnv.New64a()
	h.Write(data)
	// FNV alone leaves similar inputs with similar high bits.
	n := h.Sum64()
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}
