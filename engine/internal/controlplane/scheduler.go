package controlplane

import (
	"github.com/ckalab/ckalab/engine/internal/cri"
	"github.com/ckalab/ckalab/engine/internal/loop"
	"github.com/ckalab/ckalab/engine/internal/scheduler"
	"github.com/ckalab/ckalab/engine/internal/store"
	"github.com/ckalab/ckalab/internal/version"
)

// schedulerConfigs holds, by cri key, the file that a scheduler read as it started.
const schedulerConfigs store.Table[string] = "controlplane/scheduler-configs"

func isDefaultScheduler(p cri.Process) bool {
	return p.Pod.Static && p.Pod.Manifest.Name == defaultScheduler+"-"+p.Node() && runs(p, defaultScheduler)
}

func startScheduler(p *program) error {
	instance, kubeconfig := scheduler.DefaultInstance(), p.flags.Value("kubeconfig", "")
	if name := p.flags.Value("config", ""); name != "" {
		data, err := p.read(name)
		if err != nil {
			return err
		}
		instance.Config = string(data) + "\n" // an empty file is not the lack of one
	}
	config, err := instance.Load()
	if err != nil {
		return err
	}
	if instance.Config != "" {
		kubeconfig = config.Spec.ClientConnection.Kubeconfig // --config makes the flag void
	}
	schedulerConfigs.Put(p.Store, p.Pod.Key(), instance.Config)
	p.say("server.go:175", "Starting Kubernetes Scheduler", "version", version.Kubernetes)
	p.noteUnsimulated("config", "secure-port", "leader-elect")
	return p.connect(kubeconfig)
}

func syncScheduler(e *loop.Env, _ string) error {
	p := leader(e.Store, defaultScheduler)
	if e.SetUp(loop.Scheduler, p != nil); p == nil {
		return nil
	}
	instance := scheduler.DefaultInstance()
	instance.Host = p.Node()
	instance.Config, _ = schedulerConfigs.Get(e.Store, p.Pod.Key())
	return scheduler.Start(e.Store, instance, e.Wake)
}
