package cli

import (
	"github.com/spf13/cobra"

	"github.com/ckalab/ckalab/engine"
)

// localWebhooksFlag adds --allow-local-webhooks. Give its result the cluster once the lab has set that
// up, so that only the user's own work leads to a call.
func localWebhooksFlag(cmd *cobra.Command) func(*engine.Cluster) {
	allowed := cmd.Flags().Bool("allow-local-webhooks", false, "call admission webhooks whose url is on this machine's loopback")
	return func(c *engine.Cluster) {
		if *allowed {
			c.AllowLocalWebhooks()
		}
	}
}
