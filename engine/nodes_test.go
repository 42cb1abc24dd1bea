package engine_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ckalab/ckalab/engine"
)

const schedulerManifest = "/etc/kubernetes/manifests/kube-scheduler.yaml"

func TestNewClusterHasAReadyKubeSystem(t *testing.T) {
	c := kubeadmCluster(t)
	pods := engine.List[*corev1.Pod](c, "kube-system")
	if len(pods) != 12 {
		t.Errorf("%d pods, want 4 static ones, 2 of CoreDNS and 2 on each node", len(pods))
	}
	for _, pod := range pods {
		if statuses := pod.Status.ContainerStatuses; len(statuses) != 1 || !statuses[0].Ready || statuses[0].RestartCount > 0 {
			t.Errorf("%s: %+v", pod.Name, pod.Status)
		}
	}
}

func TestRestoredClusterGoesOnFollowingItsManifests(t *testing.T) {
	c := kubeadmCluster(t)
	manifest, _ := c.ReadFile("controlplane", schedulerManifest)
	file := []engine.File{{Node: "controlplane", Path: schedulerManifest, Data: manifest, Mode: 0o600}}
	c.ChangeFiles(nil, file)
	runContainer(t, c, "web", "nginx")
	snapshot, err := c.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	if c, err = engine.Restore(snapshot); err != nil {
		t.Fatal(err)
	}
	if err := c.Advance(time.Minute); err != nil {
		t.Fatal(err)
	}
	if pod, _ := engine.Get[*corev1.Pod](c, "default", "web"); pod.Spec.NodeName != "" {
		t.Errorf("with no scheduler the pod is on %s", pod.Spec.NodeName)
	}
	c.ChangeFiles(file, nil)
	if pod, _ := engine.Get[*corev1.Pod](c, "default", "web"); pod.Status.Phase != corev1.PodRunning {
		t.Errorf("with the scheduler back the pod is %s", pod.Status.Phase)
	}
}
