package config

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	componentconfig "k8s.io/component-base/config/v1alpha1"
	configv1 "k8s.io/kube-scheduler/config/v1"
	"k8s.io/utils/ptr"

	"github.com/ckalab/ckalab/engine/internal/scheduler/plugins"
)

func validate(spec *configv1.KubeSchedulerConfiguration, known []*plugins.Definition) error {
	var errs field.ErrorList
	if burst := spec.ClientConnection.Burst; burst < 0 {
		errs = append(errs, field.Invalid(field.NewPath("clientConnection", "burst"), burst, "must be non-negative"))
	}
	errs = append(errs, validateElection(spec.LeaderElection, field.NewPath("leaderElection"))...)
	if *spec.Parallelism <= 0 {
		errs = append(errs, field.Invalid(field.NewPath("parallelism"), *spec.Parallelism, "should be an integer value greater than zero"))
	}
	errs = append(errs, validateProfiles(spec.Profiles, known)...)
	errs = append(errs, validatePercentage(spec.PercentageOfNodesToScore, field.NewPath("percentageOfNodesToScore"))...)
	if *spec.PodInitialBackoffSeconds <= 0 {
		errs = append(errs, field.Invalid(field.NewPath("podInitialBackoffSeconds"), *spec.PodInitialBackoffSeconds, "must be greater than 0"))
	}
	if *spec.PodMaxBackoffSeconds < *spec.PodInitialBackoffSeconds {
		errs = append(errs, field.Invalid(field.NewPath("podMaxBackoffSeconds"), *spec.PodMaxBackoffSeconds, "must be greater than or equal to PodInitialBackoffSeconds"))
	}
	return errs.ToAggregate()
}

func validateElection(e componentconfig.LeaderElectionConfiguration, path *field.Path) (errs field.ErrorList) {
	if !*e.LeaderElect {
		return nil
	}
	if e.LeaseDuration.Duration <= 0 {
		errs = append(errs, field.Invalid(path.Child("leaseDuration"), e.LeaseDuration, "must be greater than zero"))
	}
	if e.RenewDeadline.Duration <= 0 {
		errs = append(errs, field.Invalid(path.Child("renewDeadline"), e.RenewDeadline, "must be greater than zero"))
	}
	if e.RetryPeriod.Duration <= 0 {
		errs = append(errs, field.Invalid(path.Child("retryPeriod"), e.RetryPeriod, "must be greater than zero"))
	}
	if e.LeaseDuration.Duration <= e.RenewDeadline.Duration {
		errs = append(errs, field.Invalid(path.Child("leaseDuration"), e.RenewDeadline, "must be greater than `RenewDeadline`"))
	}
	if e.ResourceLock != "leases" {
		errs = append(errs, field.Invalid(path.Child("resourceLock"), e.ResourceLock, `resourceLock value must be "leases"`))
	}
	return errs
}

func validatePercentage(percentage *int32, path *field.Path) field.ErrorList {
	if p := ptr.Deref(percentage, 0); p < 0 || p > 100 {
		return field.ErrorList{field.Invalid(path, p, "not in valid range [0-100]")}
	}
	return nil
}

func validateProfiles(profiles []configv1.KubeSchedulerProfile, known []*plugins.Definition) (errs field.ErrorList) {
	paths, seen := field.NewPath("profiles"), map[string]*field.Path{}
	for i, p := range profiles {
		path, name := paths.Index(i), ptr.Deref(p.SchedulerName, "")
		if name == "" {
			errs = append(errs, field.Required(path.Child("schedulerName"), ""))
		}
		errs = append(errs, validatePercentage(p.PercentageOfNodesToScore, path.Child("percentageOfNodesToScore"))...)
		errs = append(errs, validateNames(p.Plugins, path.Child("plugins"))...)
		errs = append(errs, validateArgs(p.PluginConfig, known, path.Child("pluginConfig"))...)
		if first := seen[name]; first != nil {
			errs = append(errs, field.Duplicate(path.Child("schedulerName"), first))
		}
		seen[name] = path.Child("schedulerName")
	}
	for i, p := range profiles {
		if !reflect.DeepEqual(p.Plugins.QueueSort, profiles[0].Plugins.QueueSort) {
			errs = append(errs, field.Invalid(paths.Index(i).Child("plugins", "queueSort"), internalForm(p.Plugins.QueueSort), "must be the same for all profiles"))
		}
	}
	return errs
}

type internalPlugin struct {
	Name   string
	Weight int32
}

// internalForm is a plugin set as the real scheduler's errors print it.
func internalForm(set configv1.PluginSet) (form struct{ Enabled, Disabled []internalPlugin }) {
	for _, p := range set.Enabled {
		form.Enabled = append(form.Enabled, internalPlugin{p.Name, ptr.Deref(p.Weight, 0)})
	}
	for _, p := range set.Disabled {
		form.Disabled = append(form.Disabled, internalPlugin{p.Name, ptr.Deref(p.Weight, 0)})
	}
	return form
}

// validateNames refuses the plugins that version v1 once had.
func validateNames(all *configv1.Plugins, path *field.Path) (errs field.ErrorList) {
	for _, at := range points(all) {
		name := strings.ToLower(at.kind[:1]) + strings.TrimSuffix(at.kind[1:], "Plugin")
		for i, p := range at.Enabled {
			if slices.Contains([]string{"AzureDiskLimits", "CinderLimits", "EBSLimits", "GCEPDLimits"}, p.Name) {
				errs = append(errs, field.Invalid(path.Child(name, "enabled").Index(i), p.Name,
					`was invalid in version "v1" (KubeSchedulerConfiguration is version "kubescheduler.config.k8s.io/v1")`))
			}
		}
	}
	return errs
}

// validateArgs checks the arguments of the known plugins, enabled or not.
func validateArgs(configs []configv1.PluginConfig, known []*plugins.Definition, paths *field.Path) (errs field.ErrorList) {
	for i, c := range configs {
		if slices.ContainsFunc(configs[:i], func(earlier configv1.PluginConfig) bool { return earlier.Name == c.Name }) {
			errs = append(errs, field.Duplicate(paths.Index(i), c.Name))
		}
		if definition := lookup(known, c.Name); definition != nil && !definition.CheckedLate {
			if _, err := definition.New(argsOf(c)); err != nil {
				errs = append(errs, below(paths.Index(i).Child("args"), err)...)
			}
		}
	}
	return errs
}

// below moves a plugin's complaints to the place of its arguments.
func below(path *field.Path, err error) (errs field.ErrorList) {
	for _, err := range utilerrors.Flatten(utilerrors.NewAggregate([]error{err})).Errors() {
		if problem, ok := errors.AsType[*field.Error](err); ok {
			problem.Field = path.String() + "." + problem.Field
			errs = append(errs, problem)
		} else {
			errs = append(errs, field.Invalid(path, field.OmitValueType{}, err.Error()))
		}
	}
	return errs
}
