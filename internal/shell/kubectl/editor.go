package kubectl

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/internal/shell/child"
)

// editorCommand has a space and quotes, so kubectl runs it as `$SHELL -c 'COMMAND "FILE"'`. With this
// program as $SHELL, that works whatever characters its path has.
const editorCommand = "'lab editor'"

// prepareEditor makes this program the editor of a command that needs one.
func (r *run) prepareEditor(cmd *cobra.Command) error {
	r.output.rename(os.TempDir()+string(filepath.Separator), "/tmp/")
	if edit, _ := cmd.Flags().GetBool("edit"); !edit && !strings.HasPrefix(cmd.Name(), "edit") {
		return nil
	}
	if !r.CanEdit {
		return errors.New("an editor needs a person at the terminal; in a script, use kubectl patch, or set KUBE_EDITOR to a command such as \"sed -i s/old/new/\"")
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	// On Windows kubectl would hand the lab a file with CRLF.
	if flag := cmd.Flags().Lookup("windows-line-endings"); flag != nil && !flag.Changed {
		_ = flag.Value.Set("false") // a valid bool
	}
	r.output.rename(self+" -c "+editorCommand, "vi")
	r.afterwards = append(r.afterwards, keepRefusedEdits)
	return errors.Join(os.Setenv("SHELL", self), os.Setenv("KUBE_EDITOR", editorCommand))
}

// keepRefusedEdits puts the copy that kubectl keeps of a refused edit where it says it is.
func keepRefusedEdits() error {
	files, err := collect(os.TempDir(), "kubectl-edit-*", "/tmp")
	if err == nil {
		_, err = ask(child.Query{Operation: child.Write, Files: files})
	}
	return err
}

// editorMain is this program as kubectl's editor. It has the parent edit a copy of the file.
func editorMain(command string) int {
	if err := edit(command); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

func edit(command string) error {
	name, err := strconv.Unquote(strings.TrimPrefix(command, editorCommand+" "))
	if err != nil {
		return fmt.Errorf("%s is set, but ckalab was not started as kubectl", child.Marker)
	}
	name = filepath.Base(name) // it lies in the working folder
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	answer, err := ask(child.Query{Operation: child.Edit, Files: []child.File{{Name: "/tmp/" + name, Data: data}}})
	if err != nil {
		return err
	}
	return os.WriteFile(name, answer.Files[0].Data, 0o600)
}
