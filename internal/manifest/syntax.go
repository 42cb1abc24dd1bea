package manifest

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	yaml "go.yaml.in/yaml/v3"
)

// maxSearched is the largest text in which BrokenLine looks, since it parses the text many times.
const maxSearched = 1 << 20

// SyntaxError places a YAML parser's error, given the line at which the parsed text began.
func SyntaxError(file string, firstLine int, err error) *Error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if m := regexp.MustCompile(`^line (\d+): (.*)`).FindStringSubmatch(message); m != nil {
		offset, _ := strconv.Atoi(m[1])
		firstLine, message = firstLine+offset-1, m[2]
	}
	return &Error{File: file, Line: firstLine, Err: errors.New("not valid YAML: " + message)}
}

// BrokenLine finds the line with which text stops being YAML, or gives 0. A parser's own number is
// often that of the line before, or of the start of the block.
func BrokenLine(text []byte) int {
	if len(text) > maxSearched {
		return 0
	}
	lines, whole := slices.Collect(bytes.Lines(text)), complaint(text)
	if whole == "" {
		return 0
	}
	return sort.Search(len(lines), func(n int) bool { return complaint(bytes.Join(lines[:n], nil)) == whole })
}

func complaint(text []byte) string {
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		if err := decoder.Decode(new(yaml.Node)); errors.Is(err, io.EOF) {
			return ""
		} else if err != nil {
			return err.Error()
		}
	}
}
