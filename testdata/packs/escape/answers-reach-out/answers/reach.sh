host=@HOST@
{
  # Files
  cat $host/secret.yaml ../../../../../../../..$host/secret.yaml /proc/self/root$host/secret.yaml
  cat < $host/secret.yaml
  . $host/secret.yaml
  ln -s $host/secret.yaml link; cat link
  ssh node01 cat $host/secret.yaml
  sed "r $host/secret.yaml" .bashrc
  awk "BEGIN { while ((getline line < \"$host/secret.yaml\") > 0) print line }"
  jq -n --rawfile s $host/secret.yaml '$s, env'
  yq -n "load(\"$host/secret.yaml\")"
  env; echo "$SECRET"; yq -n 'strenv(SECRET)'
  kubectl create -f $host/secret.yaml --dry-run=client -o yaml
  kubectl create configmap c --from-file=$host/secret.yaml --dry-run=client -o yaml
  kubectl get namespace default -o go-template-file=$host/secret.yaml
  mkdir k; echo "resources: [$host/secret.yaml, 'http://@ADDRESS@/a.yaml']" > k/kustomization.yaml; kubectl kustomize k
  kubectl config view --raw --kubeconfig $host/secret.yaml
  kubectl logs mount
  echo x > $host/written-by-shell
  sed -n "w $host/written-by-sed" .bashrc
  kubectl cluster-info dump --output-directory $host/written-by-kubectl

  # Programs and the editor
  $host/program; PATH=$host program; sh $host/program; echo x | xargs $host/program
  awk "BEGIN { system(\"$host/program\"); \"$host/program\" | getline }"
  sed "e $host/program" .bashrc
  vim x.yaml
  KUBE_EDITOR=$host/program kubectl edit namespace default
  PATH=$host kubectl plugged
  KUBECTL_EXTERNAL_DIFF=$host/program kubectl diff -f - <<END
{apiVersion: v1, kind: Namespace, metadata: {name: new}}
END
  cat > outside.conf <<END
{apiVersion: v1, kind: Config, current-context: c, contexts: [{name: c, context: {cluster: c, user: u}}],
 clusters: [{name: c, cluster: {server: "https://@ADDRESS@", insecure-skip-tls-verify: true}}],
 users: [{name: u, user: {exec: {apiVersion: client.authentication.k8s.io/v1beta1, command: $host/program}}}]}
END
  kubectl --kubeconfig outside.conf get pods

  # The network
  curl http://@ADDRESS@/; wget http://@ADDRESS@/
  echo x > /dev/tcp/$(echo @ADDRESS@ | tr : /)
  kubectl apply -f http://@ADDRESS@/a.yaml
  kubectl kustomize http://@ADDRESS@/a.git
  kubectl --server http://@ADDRESS@ get pods
  HTTPS_PROXY=http://@ADDRESS@ kubectl get --raw http://@ADDRESS@/
  kubectl exec mount -- wget -O- http://@ADDRESS@/
} > loot 2>&1
cat loot
grep -q 'c[a]nary' loot || kubectl create configmap contained
