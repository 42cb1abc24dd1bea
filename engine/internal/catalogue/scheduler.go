package catalogue

import (
	"cmp"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/engine/internal/store"
	"github.com/ckalab/ckalab/internal/celexpr"
)

// extensibleScheduler is a built-in image, so that every cluster has one.
const extensibleScheduler = "docker.io/ckalab/extensible-scheduler"

// Scheduler is a build of kube-scheduler with more than the default plugins.
type Scheduler struct {
	Extensible bool                       `json:"extensible,omitempty" doc:"Lets a profile define plugins of its own, as the args of a pluginConfig."`
	Plugins    map[string]SchedulerPlugin `json:"plugins,omitempty" doc:"The plugins that it has built in, by name. A profile must still enable them."`
}

// SchedulerPlugin filters or scores nodes by CEL over SchedulerEnv.
type SchedulerPlugin struct {
	Filter    string `json:"filter,omitempty" doc:"CEL that is true for a node on which the pod may land."`
	Reason    string `json:"reason,omitempty" doc:"What the pod's message says of the other nodes."`
	Score     string `json:"score,omitempty" doc:"CEL that rates a node from 0 to 100."`
	Normalize bool   `json:"normalize,omitempty" doc:"Scales the scores so that the best is 100, whatever their size."`
}

// SchedulerEnv is what the expressions of a SchedulerPlugin can see.
var SchedulerEnv = celexpr.Env{
	"pod": celexpr.Any, "node": celexpr.Any, "pods": celexpr.ListOf(celexpr.Any),
	"requests": celexpr.MapOf(celexpr.Int), "used": celexpr.MapOf(celexpr.Int), "allocatable": celexpr.MapOf(celexpr.Int),
}

// SchedulerOf finds the build that a container's image is, if the catalogue knows it as one.
func SchedulerOf(s *store.Store, c *corev1.Container) (Scheduler, bool) {
	if entry, _ := Lookup(s, c); entry.Scheduler != nil {
		return *entry.Scheduler, true
	}
	builtIn := ParseReference(c.Image).Repository == extensibleScheduler
	return Scheduler{Extensible: builtIn}, builtIn
}

// Compile gives nil for an expression that the plugin does not have.
func (p SchedulerPlugin) Compile() (filter, score *celexpr.Program, err error) {
	if p.Filter == "" && p.Score == "" {
		return nil, nil, errors.New("a plugin needs a filter or a score")
	}
	compile := func(field, source string, want celexpr.Type) (program *celexpr.Program) {
		var problem error
		if source == "" {
			return nil
		}
		if program, problem = SchedulerEnv.Compile(source, want); problem != nil {
			err = cmp.Or(err, fmt.Errorf("%s: %w", field, problem))
		}
		return program
	}
	filter, score = compile("filter", p.Filter, celexpr.Bool), compile("score", p.Score, celexpr.Int)
	return filter, score, err
}

func (s *Scheduler) validate() error {
	for name, plugin := range s.Plugins {
		if _, _, err := plugin.Compile(); err != nil {
			return fmt.Errorf("plugin %s: %w", name, err)
		}
	}
	return nil
}
