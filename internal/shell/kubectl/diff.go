package kubectl

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"k8s.io/kubectl/pkg/cmd/diff"
	cmdutil "k8s.io/kubectl/pkg/cmd/util"
	utilexec "k8s.io/utils/exec"

	"github.com/ckalab/ckalab/internal/shell/child"
)

var errDifferent = utilexec.CodeExitError{Err: errors.New("the objects differ"), Code: 1}

// diff is `kubectl diff` with the lab's diff in place of the host's.
func (r *run) diff(cmd *cobra.Command, args []string) error {
	options, flags := diff.NewDiffOptions(r.streams), cmd.Flags()
	options.Diff.Exec = labPrograms{}
	options.FilenameOptions.Filenames, _ = flags.GetStringSlice("filename")
	options.FilenameOptions.Recursive, _ = flags.GetBool("recursive")
	options.ShowManagedFields, _ = flags.GetBool("show-managed-fields")
	options.ShowSecrets, _ = flags.GetBool("show-secrets")
	options.Concurrency, _ = flags.GetInt("concurrency")
	options.Selector, _ = flags.GetString("selector")
	cmdutil.CheckDiffErr(options.Complete(r.factory(), cmd, args))
	cmdutil.CheckDiffErr(options.Validate())
	err := options.Run()
	if errors.Is(err, errDifferent) {
		return cmdutil.ErrExit
	}
	cmdutil.CheckDiffErr(err)
	return nil
}

// labPrograms and labDiff have only the methods that `kubectl diff` calls.
type labPrograms struct{ utilexec.Interface }

func (labPrograms) Command(_ string, args ...string) utilexec.Cmd {
	return &labDiff{folders: args[len(args)-2:]}
}

type labDiff struct {
	utilexec.Cmd
	folders []string
	stdout  io.Writer
}

func (d *labDiff) SetStdout(w io.Writer) { d.stdout = w }
func (d *labDiff) SetStderr(io.Writer)   {}

func (d *labDiff) Run() error {
	query := child.Query{Operation: child.Diff}
	for _, folder := range d.folders {
		inLab := "/tmp/" + filepath.Base(folder)
		files, err := collect(folder, "*", inLab)
		if err != nil {
			return err
		}
		query.Files, query.Args = append(query.Files, files...), append(query.Args, inLab)
	}
	answer, err := ask(query)
	if err != nil || answer.Status == 0 {
		return err
	}
	if _, err := d.stdout.Write(answer.Output); err != nil {
		return err
	}
	return errDifferent
}

// collect reads the files of a folder that fit a pattern, and names them as if in a folder of the lab.
func collect(folder, pattern, inLab string) (files []child.File, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if fits, _ := filepath.Match(pattern, entry.Name()); !fits {
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		files = append(files, child.File{Name: inLab + "/" + entry.Name(), Data: data})
	}
	return files, nil
}
