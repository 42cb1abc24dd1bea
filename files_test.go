package main

import (
	"encoding/base64"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	savedPod = `# 데이터 팀의 파드
apiVersion: v1
kind: Pod
metadata:
  name: etl
spec:
  containers: [{name: etl, image: nginx}]
  tolerations: [{key: team, operator: Exists}]
`
	savedConfig = `# 設定
apiVersion: kubescheduler.config.k8s.io/v1
kind: KubeSchedulerConfiguration
profiles:
  - schedulerName: other
`
	savedScript = `# Überschrift
kubectl run etl --image=nginx \
  --overrides="$(cat <<END
{"spec": {"tolerations": [{"key": "team", "operator": "Exists"}]}}
END
)"
kubectl get pods -o name
`
)

// TestEveryCommandReadsFilesAsWindowsSavesThem also gives ckalab long folders with spaces and Hangul.
func TestEveryCommandReadsFilesAsWindowsSavesThem(t *testing.T) {
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for name, save := range map[string]func(string) string{
		"CRLF with a byte-order mark": func(s string) string { return "\ufeff" + crlf(s) },
		"UTF-16": func(s string) string {
			s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf(s))
			return s
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), strings.Repeat("내 폴더 ", 12)+"[1]")
			inShell := func(text string) string {
				return "echo " + base64.StdEncoding.EncodeToString([]byte(save(text))) + " | base64 -d > "
			}
			for file, text := range map[string]string{
				"반/파드 1.yaml": save("---\n" + savedPod + "---\n# empty\n"), "반/답 2.sh": save(savedScript), "config.yaml": save("---\n" + savedConfig),
				"apply.sh":  inShell(savedPod+"---\n") + "'내 파드.yaml'; kubectl apply -f '내 파드.yaml'",
				"static.sh": inShell(savedPod) + "/etc/kubernetes/manifests/etl.yaml; sleep 30; kubectl get pods",
			} {
				file = filepath.Join(dir, file)
				if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, []byte(text), 0o600)); err != nil {
					t.Fatal(err)
				}
			}
			for _, c := range []struct{ args, want string }{
				{"check|taints|--step|tolerate|-f|반/파드 1.yaml", "taints: passed"},
				{"check|taints|--step|tolerate|--script|반/답 2.sh", "taints: passed"},
				{"grade|taints|반|--step|tolerate", "2 of 2 students passed"},
				{"sim|-f|반/파드 1.yaml|--scheduler-config|config.yaml", "default-scheduler"},
				{"check|taints|--step|tolerate|--script|apply.sh", "taints: passed"},
				{"check|taints|--step|tolerate|--script|static.sh", "etl-controlplane   1/1"},
			} {
				cmd := exec.CommandContext(t.Context(), "ckalab", strings.Split(c.args, "|")...)
				cmd.Dir, cmd.Env = dir, append(os.Environ(), "LC_ALL=C", "CKALAB_HOME="+filepath.Join(dir, "기록"), "TMPDIR="+dir)
				if output, err := cmd.CombinedOutput(); !strings.Contains(string(output), c.want) {
					t.Errorf("%s: want %q, got %v:\n%s", c.args, c.want, err, output)
				}
			}
		})
	}
}
