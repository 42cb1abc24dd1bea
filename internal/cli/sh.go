package cli

import (
	"errors"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/engine"
	"github.com/ckalab/ckalab/internal/shell"
	"github.com/ckalab/ckalab/internal/workspace"
)

func (a *app) shCommand() *cobra.Command {
	var command string
	cmd := &cobra.Command{
		Use:   "sh --empty [-c COMMAND]",
		Short: "Run a lab's shell on a fresh cluster",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cluster, err := engine.New(engine.Options{})
			if err != nil {
				return err
			}
			w, err := workspace.Open(cluster, workspace.Options{})
			if err != nil {
				return err
			}
			var script io.Reader = cmd.InOrStdin()
			streams := shell.IO{Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr()}
			if cmd.Flags().Changed("command") {
				script, streams.Stdin = strings.NewReader(command), script
			}
			return errors.Join(exit(w.RunScript(cmd.Context(), script, streams)), w.Close())
		},
	}
	cmd.Flags().Bool("empty", false, "use a cluster with no nodes and no pods")
	cmd.Flags().StringVarP(&command, "command", "c", "", "run this and exit")
	return cmd
}
