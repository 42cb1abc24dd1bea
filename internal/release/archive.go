package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"path"
	"time"
)

// stamp is every member's time, so that the same source gives the same archive.
var stamp = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

type member struct {
	name string
	mode fs.FileMode
	data []byte
}

func packTar(folder string, members []member) ([]byte, error) {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	for _, m := range members {
		err := archive.WriteHeader(&tar.Header{Name: path.Join(folder, m.name), Mode: int64(m.mode), Size: int64(len(m.data)), ModTime: stamp})
		if err == nil {
			_, err = archive.Write(m.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressed.Close())
	return out.Bytes(), err
}

func packZip(folder string, members []member) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, m := range members {
		header := &zip.FileHeader{Name: path.Join(folder, m.name), Method: zip.Deflate, Modified: stamp}
		header.SetMode(m.mode)
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(m.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
