package cli

import "github.com/spf13/cobra"

// localWebhooksFlag adds --allow-local-webhooks. Act on it only once the lab has set its cluster up,
// so that only the user's own work leads to a call.
func localWebhooksFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("allow-local-webhooks", false, "call admission webhooks whose url is on this machine's loopback")
}
