// Package sandbox is the only way from a lab's shell to the host's disk. It shows one folder as
// the root of a machine, and no path leads out of it.
package sandbox

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// FS is one node's file tree. Every name is absolute and slash-separated, as the learner sees it,
// and so is every name in an error.
type FS struct {
	root *os.Root
}

// File is an open file of an FS.
type File interface {
	io.ReadWriteCloser
	Stat() (fs.FileInfo, error)
}

// Open shows the host folder dir, which it creates if need be, as a tree.
func Open(dir string) (*FS, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &FS{root: root}, nil
}

// Close releases the folder.
func (f *FS) Close() error { return f.root.Close() }

// HostPath is where name lies on the host, for the kubectl child and the editor.
func (f *FS) HostPath(name string) (string, error) {
	return filepath.Join(f.root.Name(), local(name)), nil
}

// OpenFile is os.OpenFile.
func (f *FS) OpenFile(name string, flag int, perm fs.FileMode) (File, error) {
	file, err := f.root.OpenFile(local(name), flag, perm)
	if err != nil {
		return nil, virtual(err, name)
	}
	return file, nil
}

// ReadFile is os.ReadFile.
func (f *FS) ReadFile(name string) ([]byte, error) {
	data, err := f.root.ReadFile(local(name))
	return data, virtual(err, name)
}

// WriteFile is os.WriteFile.
func (f *FS) WriteFile(name string, data []byte, perm fs.FileMode) error {
	return virtual(f.root.WriteFile(local(name), data, perm), name)
}

// Stat is os.Lstat: a tree holds no links to follow.
func (f *FS) Stat(name string) (fs.FileInfo, error) {
	info, err := f.root.Lstat(local(name))
	return info, virtual(err, name)
}

// ReadDir is os.ReadDir.
func (f *FS) ReadDir(name string) ([]fs.DirEntry, error) {
	dir, err := f.root.Open(local(name))
	if err != nil {
		return nil, virtual(err, name)
	}
	entries, err := dir.ReadDir(-1)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, virtual(errors.Join(err, dir.Close()), name)
}

// Mkdir is os.Mkdir.
func (f *FS) Mkdir(name string, perm fs.FileMode) error {
	return virtual(f.root.Mkdir(local(name), perm), name)
}

// MkdirAll is os.MkdirAll.
func (f *FS) MkdirAll(name string, perm fs.FileMode) error {
	return virtual(f.root.MkdirAll(local(name), perm), name)
}

// Remove is os.Remove.
func (f *FS) Remove(name string) error { return virtual(f.root.Remove(local(name)), name) }

// RemoveAll is os.RemoveAll.
func (f *FS) RemoveAll(name string) error { return virtual(f.root.RemoveAll(local(name)), name) }

// Rename is os.Rename.
func (f *FS) Rename(from, to string) error {
	return virtual(f.root.Rename(local(from), local(to)), from)
}

// Chmod is os.Chmod.
func (f *FS) Chmod(name string, mode fs.FileMode) error {
	return virtual(f.root.Chmod(local(name), mode), name)
}

// Chtimes sets the modification time.
func (f *FS) Chtimes(name string, modified time.Time) error {
	return virtual(f.root.Chtimes(local(name), modified, modified), name)
}

// Abs resolves name against the working folder dir.
func Abs(dir, name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

func local(name string) string {
	return filepath.FromSlash(path.Join(".", path.Clean("/"+name)))
}

// virtual keeps the host's path out of an error.
func virtual(err error, name string) error {
	var pathErr *fs.PathError
	var linkErr *os.LinkError
	switch {
	case errors.As(err, &pathErr):
		return &fs.PathError{Op: pathErr.Op, Path: name, Err: pathErr.Err}
	case errors.As(err, &linkErr):
		return &fs.PathError{Op: linkErr.Op, Path: name, Err: linkErr.Err}
	}
	return err
}
