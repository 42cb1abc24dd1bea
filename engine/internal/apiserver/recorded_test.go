package apiserver_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// The files in testdata hold requests and what Kubernetes 1.34.3 answered:
//
//	# the rule
//	PATCH /path type=merge as=user accept=Table show=spec.replicas,items.metadata.name
//	> body
//	| status code, then the Status or the fields to show
//	| warnings
//
// $RV, $UID and $CONTINUE stand for those in the last answer to a request marked "keep".
var record = flag.String("record", "", "rewrite the answers from the throwaway cluster in this kubeconfig")

func TestRecordedAnswers(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("found the recordings %v, %v", files, err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			data, err := os.ReadFile(file)
			check(t, err)
			p := newPlayer(t)
			var replayed strings.Builder
			for _, step := range regexp.MustCompile(`(?m)^((?:#.*\n|\n)*)([A-Z]+ .*)\n((?:> .*\n)*)((?:\|.*\n)*)`).FindAllStringSubmatch(string(data), -1) {
				rule, request, body, want := step[1], step[2], step[3], step[4]
				got := p.play(request, strings.ReplaceAll("\n"+body, "\n> ", "\n")[1:])
				if got != want && *record == "" {
					t.Errorf("%s%s\nwant\n%sgot\n%s", rule, request, want, got)
				}
				replayed.WriteString(rule + request + "\n" + body + got)
			}
			if *record != "" {
				check(t, os.WriteFile(file, []byte(replayed.String()), 0o644))
			}
		})
	}
}

type player struct {
	t    *testing.T
	send func(*http.Request) *http.Response
	host string
	kept *strings.Replacer
}

func newPlayer(t *testing.T) *player {
	p := &player{t: t, host: "http://cluster", kept: strings.NewReplacer()}
	if *record == "" {
		cluster := newCluster(t)
		p.send = func(r *http.Request) *http.Response {
			recorder := httptest.NewRecorder()
			cluster.ServeHTTP(recorder, r)
			return recorder.Result()
		}
		return p
	}
	config, err := clientcmd.BuildConfigFromFlags("", *record)
	check(t, err)
	client, err := rest.HTTPClientFor(config)
	check(t, err)
	p.host = config.Host
	p.send = func(r *http.Request) *http.Response {
		response, err := client.Do(r)
		check(t, err)
		if r.Method != http.MethodGet && response.StatusCode < http.StatusBadRequest {
			time.Sleep(400 * time.Millisecond) // real controllers give no sign that they have settled
		}
		return response
	}
	return p
}

var mediaTypes = map[string]string{
	"": "application/json", "yaml": "application/yaml", "text": "text/plain", "json": "application/json-patch+json",
	"merge": "application/merge-patch+json", "strategic": "application/strategic-merge-patch+json", "apply": "application/apply-patch+yaml",
}

func (p *player) play(line, body string) string {
	words, options := strings.Fields(p.kept.Replace(line)), map[string]string{}
	for _, word := range words[2:] {
		name, value, _ := strings.Cut(word, "=")
		options[name] = value
	}
	request, err := http.NewRequest(words[0], p.host+words[1], strings.NewReader(p.kept.Replace(body)))
	check(p.t, err)
	request.Header.Set("User-Agent", "tester/1")
	request.Header.Set("Content-Type", mediaTypes[options["type"]])
	if as := options["accept"]; as != "" {
		request.Header.Set("Accept", "application/json;g=meta.k8s.io;v=v1;as="+as)
	}
	for option, header := range map[string]string{"as": "Impersonate-User", "group": "Impersonate-Group"} {
		if options[option] != "" {
			request.Header.Set(header, options[option])
		}
	}
	response := p.send(request)
	data, err := io.ReadAll(response.Body)
	check(p.t, err)
	check(p.t, response.Body.Close())
	if _, keep := options["keep"]; keep {
		p.keep(data)
	}
	answer := fmt.Sprintf("| %d %s\n", response.StatusCode, summarize(data, options["show"]))
	for _, warning := range response.Header.Values("Warning") {
		answer += "| " + warning + "\n"
	}
	return volatile.ReplaceAllString(strings.ReplaceAll(answer, " \n", "\n"), "_")
}

var volatile = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{4}-\d\d-\d\dT[\d:.]+Z|record \(\d+\)|"resourceVersion":"\d+"`)

func (p *player) keep(data []byte) {
	var answer struct {
		Metadata struct{ ResourceVersion, UID, Continue string }
	}
	check(p.t, json.Unmarshal(data, &answer))
	p.kept = strings.NewReplacer("$RV", answer.Metadata.ResourceVersion, "$UID", answer.Metadata.UID, "$CONTINUE", answer.Metadata.Continue)
}

// summarize gives a Status whole, and of anything else the fields to show.
func summarize(data []byte, show string) string {
	var answer map[string]any
	if json.Unmarshal(data, &answer) != nil {
		return strings.Join(strings.Fields(string(data)), " ")
	}
	if answer["kind"] == "Status" && (show == "" || answer["status"] == "Success") {
		for _, constant := range []string{"kind", "apiVersion", "metadata", "code"} {
			delete(answer, constant)
		}
		return compact(answer)
	}
	var shown []string
	for path := range strings.SplitSeq(show, ",") {
		if path != "" {
			shown = append(shown, compact(dig(answer, strings.Split(path, "."))))
		}
	}
	return strings.Join(shown, " ")
}

func dig(value any, path []string) any {
	if len(path) == 0 {
		return value
	}
	switch v := value.(type) {
	case map[string]any:
		return dig(v[path[0]], path[1:])
	case []any:
		found := make([]any, len(v))
		for i, item := range v {
			found[i] = dig(item, path)
		}
		return found
	}
	return nil
}

func compact(value any) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return strings.TrimSpace(text.String())
}
