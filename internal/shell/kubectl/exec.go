package kubectl

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/url"

	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/kubectl/pkg/cmd/exec"
	utilexec "k8s.io/utils/exec"
)

// execMediaType asks the cluster for the whole result of a command in place of a stream.
const execMediaType = "application/vnd.ckalab.exec+json"

// exec runs one command in a container. No command there reads input, so -i and -t change nothing.
func (r *run) exec(cmd *cobra.Command, args []string) error {
	options := &exec.ExecOptions{Executor: plainExecutor{}}
	options.IOStreams = r.streams
	options.ContainerName, _ = cmd.Flags().GetString("container")
	options.Quiet, _ = cmd.Flags().GetBool("quiet")
	options.Filenames, _ = cmd.Flags().GetStringSlice("filename")
	if err := options.Complete(r.factory(), cmd, args, cmd.ArgsLenAtDash()); err != nil {
		return err
	}
	if err := options.Validate(); err != nil {
		return err
	}
	return options.Run()
}

type plainExecutor struct{}

func (e plainExecutor) Execute(target *url.URL, config *rest.Config, stdin io.Reader, stdout, stderr io.Writer, tty bool, sizes remotecommand.TerminalSizeQueue) error {
	return e.ExecuteWithContext(context.Background(), target, config, stdin, stdout, stderr, tty, sizes)
}

func (plainExecutor) ExecuteWithContext(ctx context.Context, target *url.URL, config *rest.Config, _ io.Reader, stdout, stderr io.Writer, _ bool, _ remotecommand.TerminalSizeQueue) error {
	client, err := rest.RESTClientFor(config)
	if err != nil {
		return err
	}
	query := url.Values{"container": target.Query()["container"], "command": target.Query()["command"]}
	response := client.Post().RequestURI(target.Path+"?"+query.Encode()).SetHeader("Accept", execMediaType).Do(ctx)
	if err := response.Error(); err != nil {
		return err
	}
	body, _ := response.Raw()
	var result struct {
		Stdout   string `json:"stdout"`
		Stderr   string `json:"stderr"`
		ExitCode int    `json:"exitCode"`
	}
	if err := json.Unmarshal(body, &result); err != nil {
		return fmt.Errorf("reading the result of exec: %w", err)
	}
	fmt.Fprint(stdout, result.Stdout)
	fmt.Fprint(stderr, result.Stderr)
	if result.ExitCode != 0 {
		return utilexec.CodeExitError{Err: fmt.Errorf("command terminated with exit code %d", result.ExitCode), Code: result.ExitCode}
	}
	return nil
}
