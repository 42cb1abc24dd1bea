package labs

import (
	"embed"
	"io/fs"
)

//go:embed schema
var schemas embed.FS

// Schemas holds JSON Schemas for editors: lab.json and pack.json, and lab-translation.json and
// pack-translation.json for files such as ko.yaml.
func Schemas() fs.FS {
	folder, _ := fs.Sub(schemas, "schema") // the name is valid
	return folder
}
