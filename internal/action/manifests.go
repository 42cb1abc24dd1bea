package action

import (
	yaml "go.yaml.in/yaml/v3"

	"github.com/ckalab/ckalab/engine"
	"github.com/ckalab/ckalab/internal/form"
	"github.com/ckalab/ckalab/internal/manifest"
	"github.com/ckalab/ckalab/internal/subject"
)

// Manifests are objects written in a lab or in the files that it names.
type Manifests struct {
	Objects []engine.Object
}

// DecodeForm reads a file's name, an object, or a list of either.
func (m *Manifests) DecodeForm(d *form.Decoder, node *yaml.Node) error {
	switch node.Kind {
	case yaml.SequenceNode:
		for _, item := range node.Content {
			if err := d.Decode(item, m); err != nil {
				return err
			}
		}
		return nil
	case yaml.ScalarNode:
		return m.include(d, node)
	}
	data, err := d.JSON(node)
	if err != nil {
		return err
	}
	obj, field, err := decode(data)
	if err != nil {
		return d.At(manifest.Locate(node, field)).Errorf("%w", err)
	}
	m.Objects = append(m.Objects, obj)
	return nil
}

func (m *Manifests) include(d *form.Decoder, node *yaml.Node) error {
	name, data, err := d.Read(node)
	if err != nil {
		return err
	}
	documents, err := manifest.Read(name, data)
	if err != nil {
		return err
	}
	for _, document := range documents {
		obj, field, err := decode(document.JSON)
		if err != nil {
			return document.Fail(field, err)
		}
		m.Objects = append(m.Objects, obj)
	}
	return nil
}

// Schema describes what DecodeForm takes.
func (*Manifests) Schema() *form.Schema {
	one := &form.Schema{Type: []string{"string", "object"}, Required: []string{"apiVersion", "kind"}}
	return &form.Schema{AnyOf: []*form.Schema{one, {Type: []string{"array"}, Items: one}}}
}

func (m *Manifests) run(c *engine.Cluster) error {
	for _, obj := range m.Objects {
		if err := apply(c, obj); err != nil {
			return err
		}
	}
	return nil
}

func (m *Manifests) touches() (scopes []subject.Scope) {
	for _, obj := range m.Objects {
		scopes = append(scopes, subject.Scope{Ref: subject.Of(obj)})
	}
	return scopes
}
