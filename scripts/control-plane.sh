# shellcheck shell=bash
# A real kube-apiserver and etcd on loopback, with stand-in CRDs for every platform. The sandbox,
# the tests and the benchmark source this file and call start_control_plane. The server stops, and
# its folder is removed, when the calling script exits.

scripts=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)
PATH=$("$scripts/server-path") || exit 69
export PATH
server_pids=()

stop_control_plane() {
  # Nothing here is worth a graceful shutdown, which takes kube-apiserver up to a minute.
  ((${#server_pids[@]} == 0)) || kill -KILL "${server_pids[@]}" || true
  wait "${server_pids[@]}" || true
  rm -rf -- "$plane"
} 2>/dev/null

# issue NAME SUBJECT EXTENSION: a key and a certificate signed by the plane's CA.
issue() {
  openssl req -new -newkey rsa:2048 -nodes -keyout "$plane/$1.key" -subj "$2" |
    openssl x509 -req -CA "$plane/ca.crt" -CAkey "$plane/ca.key" -set_serial "$RANDOM$RANDOM" -days 30 \
      -extfile <(echo "$3") -out "$plane/$1.crt"
}

make_credentials() {
  openssl req -x509 -newkey rsa:2048 -nodes -keyout "$plane/ca.key" -subj /CN=fedctl-sandbox -days 30 -out "$plane/ca.crt"
  issue server /CN=kube-apiserver subjectAltName=IP:127.0.0.1,DNS:localhost,DNS:karmada.test
  issue admin /O=system:masters/CN=admin extendedKeyUsage=clientAuth
  echo "$(openssl rand -hex 16),admin,admin,system:masters" >"$plane/tokens.csv"
} 2>"$plane/openssl.log"

write_kubeconfig() {
  cat >"$KUBECONFIG" <<EOF
apiVersion: v1
kind: Config
current-context: karmada-apiserver
contexts:
- name: karmada-apiserver
  context: {cluster: sandbox, user: admin}
clusters:
- name: sandbox
  cluster:
    server: https://127.0.0.1:$1
    certificate-authority-data: $(openssl base64 -A <"$plane/ca.crt")
users:
- name: admin
  user:
    client-certificate-data: $(openssl base64 -A <"$plane/admin.crt")
    client-key-data: $(openssl base64 -A <"$plane/admin.key")
EOF
}

# Fails if the server exits, as it does when the port is taken.
start_apiserver() {
  local port=$1 tries
  shift
  kube-apiserver --etcd-servers "unix://$plane/etcd:0" --bind-address 127.0.0.1 --advertise-address 127.0.0.1 \
    --secure-port "$port" --endpoint-reconciler-type none --service-cluster-ip-range 10.96.0.0/24 \
    --tls-cert-file "$plane/server.crt" --tls-private-key-file "$plane/server.key" \
    --client-ca-file "$plane/ca.crt" --token-auth-file "$plane/tokens.csv" --authorization-mode RBAC \
    --service-account-issuer https://sandbox.invalid --service-account-key-file "$plane/server.key" \
    --service-account-signing-key-file "$plane/server.key" \
    --disable-admission-plugins ServiceAccount,TaintNodesByCondition "$@" >"$plane/kube-apiserver.log" 2>&1 &
  server_pids[1]=$!
  write_kubeconfig "$port"
  for ((tries = 0; tries < 400; tries++)); do
    kill -0 "${server_pids[1]}" 2>/dev/null || break
    grep -q 'Serving securely' "$plane/kube-apiserver.log" && kubectl get --raw /readyz >/dev/null 2>&1 && return
    sleep 0.3
  done
  kill -KILL "${server_pids[1]}" 2>/dev/null
  unset 'server_pids[1]'
  return 1
}

# start_control_plane [KUBE-APISERVER FLAG...]: sets $plane, the server's folder, and KUBECONFIG.
start_control_plane() {
  plane=$(mktemp -d "${TMPDIR:-/tmp}/fedctl-XXXXXX")
  export KUBECONFIG=$plane/kubeconfig KUBECACHEDIR=$plane/cache
  trap stop_control_plane EXIT
  trap 'exit 0' INT TERM HUP
  make_credentials
  # etcd asks for no credentials, so it listens only on sockets in the private folder.
  (cd "$plane" && ETCD_UNSUPPORTED_ARCH=arm64 exec etcd --data-dir data --unsafe-no-fsync \
    --listen-client-urls unix://etcd:0 --advertise-client-urls unix://etcd:0 --listen-peer-urls unix://peer:0) \
    >"$plane/etcd.log" 2>&1 &
  server_pids[0]=$!
  for _ in 1 2 3; do
    if start_apiserver $((20000 + RANDOM % 12000)) "$@"; then
      kubectl create --validate=false -f "$scripts/crds.yaml" >/dev/null
      kubectl wait --for=condition=Established crd --all >/dev/null
      return
    fi
  done
  echo "error: kube-apiserver did not start:" >&2
  tail -n 5 "$plane/etcd.log" "$plane/kube-apiserver.log" >&2
  exit 1
}
