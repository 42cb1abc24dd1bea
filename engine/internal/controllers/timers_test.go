package controllers_test

import (
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

func TestAPodIsEvictedWhenItsTolerationRunsOut(t *testing.T) {
	c := newCluster(t, "node01")
	for name, seconds := range map[string]*int64{"brief": new(int64(60)), "lasting": nil} {
		pod := newPod(name, "node01")
		pod.Spec.Tolerations = []corev1.Toleration{{Key: outage.Key, Effect: outage.Effect, TolerationSeconds: seconds}}
		c.create(pod)
	}
	c.create(newPod("plain", "node01"))
	c.taint("node01", outage)
	c.sleep(59 * time.Second)
	c.expect("pods after 59 s", names[*corev1.Pod](c), []string{"brief", "lasting"})
	c.taint("node01")
	c.taint("node01", outage)
	c.sleep(59 * time.Second)
	c.expect("pods 59 s after the taint came back", names[*corev1.Pod](c), []string{"brief", "lasting"})
	c.sleep(time.Second)
	c.expect("pods after 60 s", names[*corev1.Pod](c), []string{"lasting"})
}

func TestARolloutWaitsMinReadySecondsForEachPod(t *testing.T) {
	c := newCluster(t, "a")
	d := newDeployment(2)
	d.Spec.MinReadySeconds = 30
	d.Spec.Strategy.RollingUpdate = &appsv1.RollingUpdateDeployment{MaxSurge: new(intstr.FromInt32(1)), MaxUnavailable: new(intstr.FromInt32(0))}
	c.create(d)
	c.sleep(time.Minute)
	edit(c, "web", func(d *appsv1.Deployment) { d.Spec.Template.Spec.Containers[0].Image = "v2" })
	c.sleep(29 * time.Second)
	c.expect("after 29 s", c.images(), map[string]int{"v1": 2, "v2": 1})
	c.sleep(time.Second)
	c.expect("after 30 s", c.images(), map[string]int{"v1": 1, "v2": 2})
	c.sleep(30 * time.Second)
	c.expect("after a minute", c.images(), map[string]int{"v2": 2})
}
