package kubectl

import (
	"bytes"
	"io"
	"regexp"
	"slices"
)

// limitRows matches a LimitRange's table, and its last group the rows.
var limitRows = regexp.MustCompile(`Max Limit/Request Ratio *\n[ -]+\n((?: *(?:Container|Pod|PersistentVolumeClaim) .*\n)+)`)

// steadyOutput sorts each type's rows in a described LimitRange. kubectl prints them in a map's
// order, which differs from run to run. It writes an object's description at once.
type steadyOutput struct{ io.Writer }

func (s steadyOutput) Write(data []byte) (int, error) {
	for _, at := range limitRows.FindAllSubmatchIndex(data, -1) {
		rows := slices.Collect(bytes.Lines(data[at[2]:at[3]]))
		for start, end := 0, 0; start < len(rows); start = end {
			for end < len(rows) && bytes.Equal(bytes.Fields(rows[end])[0], bytes.Fields(rows[start])[0]) {
				end++
			}
			slices.SortFunc(rows[start:end], bytes.Compare)
		}
		data = slices.Concat(data[:at[2]], bytes.Join(rows, nil), data[at[3]:])
	}
	return s.Writer.Write(data)
}
