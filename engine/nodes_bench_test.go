package engine_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ckalab/ckalab/engine"
)

func kubeadmCluster(t testing.TB) *engine.Cluster {
	t.Helper()
	c, err := engine.New(engine.Options{Nodes: []engine.Node{{Name: "controlplane", ControlPlane: true}, {Name: "node01"}, {Name: "node02"}}})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func runContainer(t testing.TB, c *engine.Cluster, name, image string, command ...string) {
	t.Helper()
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: name, Image: image, Command: command}}},
	}
	if _, err := c.Create(pod); err != nil {
		t.Fatal(err)
	}
}

func BenchmarkNewLabCluster(b *testing.B) {
	for b.Loop() {
		kubeadmCluster(b)
	}
}

func BenchmarkDayOfCrashLoop(b *testing.B) {
	c := kubeadmCluster(b)
	runContainer(b, c, "crash", "busybox")
	for b.Loop() {
		if err := c.Advance(24 * time.Hour); err != nil {
			b.Fatal(err)
		}
	}
}
