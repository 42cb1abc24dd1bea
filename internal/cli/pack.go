package cli

import "github.com/spf13/cobra"

func (a *app) packCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "pack", Short: "Write, prove, build and install packs of labs"}
	cmd.AddCommand(
		packTestCommand(),
	)
	return withSubcommands(cmd)
}
