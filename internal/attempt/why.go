package attempt

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"github.com/ckalab/ckalab/internal/i18n"
	"github.com/ckalab/ckalab/internal/shell/tools"
	"github.com/ckalab/ckalab/internal/why"
)

var whyUsage = i18n.Text{EN: "usage: why POD | WORKLOAD | KIND/NAME [-n NAMESPACE]", KO: "사용법: why 파드 | 워크로드 | 종류/이름 [-n 네임스페이스]"}

// Why explains a pod or a workload. What would mend it is held back until the step has had a hint.
func (a *Attempt) Why(namespace, name string, options why.Options) (why.Document, error) {
	a.mu.Lock()
	options.Fixes = true
	if step := a.step(); step != nil {
		effort := a.effort[len(a.results)]
		options.Fixes = effort.Hints > 0 || effort.SawSolution
		options.HeldBack = len(step.Hints) > 0
	}
	a.mu.Unlock()
	return why.Explain(a.cluster, namespace, name, options)
}

func (a *Attempt) whyCommand(_ context.Context, c *tools.Call) int {
	flags := pflag.NewFlagSet("why", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	namespace := flags.StringP("namespace", "n", "", "")
	if err := flags.Parse(c.Args); err != nil || flags.NArg() == 0 || flags.NArg() > 2 {
		fmt.Fprintln(c.Stderr, whyUsage.In(a.lang()))
		return 2
	}
	document, err := a.Why(*namespace, strings.Join(flags.Args(), "/"), why.Options{Lang: a.lang(), Width: c.Columns, ASCII: a.options.ASCII})
	if err != nil {
		fmt.Fprintln(c.Stderr, "why:", err)
		return 1
	}
	fmt.Fprint(c.Stdout, document)
	return 0
}
