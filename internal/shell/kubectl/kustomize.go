package kubectl

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/ckalab/ckalab/internal/shell/child"
)

// build runs kustomize on a copy in memory of the top-level folder that holds dir, so that a base
// beside it is found and nothing of the host is. Plugins and Helm are off, and with no PATH there is no git.
func build(dir string) ([]byte, error) {
	target, err := ask(child.Query{Operation: child.Read, Name: dir})
	if err != nil {
		return nil, err
	}
	if !target.IsDir {
		return nil, fmt.Errorf("must build at directory: %q is not a directory in this lab", dir)
	}
	top, _, _ := strings.Cut(target.Path[1:], "/")
	tree, err := ask(child.Query{Operation: child.Read, Name: "/" + top, Recursive: true})
	if err != nil {
		return nil, err
	}
	memory := filesys.MakeFsInMemory()
	for _, file := range tree.Files {
		// It refuses a name with unusual characters, which is then missing if a kustomization names it.
		_ = memory.WriteFile(filepath.FromSlash(path.Join(tree.Path, file.Name)), file.Data)
	}
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionUnspecified
	resources, err := krusty.MakeKustomizer(options).Run(memory, filepath.FromSlash(target.Path))
	if err != nil {
		return nil, err
	}
	return resources.AsYaml()
}

// stageKustomization turns -k DIR into -f with the result.
func (r *run) stageKustomization(cmd *cobra.Command, flag *pflag.Flag) error {
	if cmd.Flags().Changed("filename") {
		return errors.New("only one of -f or -k can be specified")
	}
	objects, err := build(flag.Value.String())
	if err != nil {
		return err
	}
	name := r.newFolder() + "/kustomized.yaml"
	r.output.rename(name, flag.Value.String())
	return errors.Join(place(name, objects), flag.Value.Set(""), cmd.Flags().Set("filename", name))
}

func (r *run) kustomize(_ *cobra.Command, args []string) error {
	if len(args) > 1 {
		return errors.New("specify one path to kustomization.yaml")
	}
	objects, err := build(append(args, ".")[0])
	if err == nil {
		_, err = r.streams.Out.Write(objects)
	}
	return err
}
