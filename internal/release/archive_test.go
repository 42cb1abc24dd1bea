package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"testing"
)

var program = []member{{"ckalab", 0o755, []byte("the program")}}

func TestATarKeepsTheProgramExecutable(t *testing.T) {
	data, err := packTar("top", program)
	if err != nil {
		t.Fatal(err)
	}
	plain, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	archive := tar.NewReader(plain)
	header, err := archive.Next()
	if err != nil {
		t.Fatal(err)
	}
	if content, err := io.ReadAll(archive); err != nil || header.Name != "top/ckalab" || header.Mode != 0o755 || string(content) != "the program" {
		t.Errorf("%s, mode %o, holds %q (%v)", header.Name, header.Mode, content, err)
	}
}

func TestAZipHoldsTheProgram(t *testing.T) {
	data, err := packZip("top", program)
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if content, err := fs.ReadFile(archive, "top/ckalab"); err != nil || string(content) != "the program" {
		t.Errorf("it holds %q (%v)", content, err)
	}
}
