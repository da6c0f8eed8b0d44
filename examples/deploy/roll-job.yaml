# Rolls the production clusters unattended. Run it outside those clusters, such as on the one that hosts Karmada, with a
# Secret whose kubeconfig reaches the control plane as an account that has the role fedctl-operator. The image is yours to
# build: any Linux image with glibc, the release archive unpacked to /opt/fedctl, and your own two scripts.
apiVersion: batch/v1
kind: Job
metadata:
  name: fedctl-roll-chg-1234
spec:
  # A Pod that is evicted or killed is replaced, and the new one goes on where it stopped. A roll that has failed (1),
  # was refused (3) or has paused (4) waits for a person.
  backoffLimit: 6
  podFailurePolicy:
    rules:
    - action: FailJob
      onExitCodes: {containerName: roll, operator: In, values: [1, 3, 4]}
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      containers:
      - name: roll
        image: registry.example/fedctl
        command: [/opt/fedctl/bin/fedctl]
        args: [roll, -l, env=prod, --reason, CHG-1234, --soak, 10m, --check, /opt/scripts/smoke.sh, --, /opt/scripts/upgrade.sh]
        env:
        - {name: KUBECONFIG, value: /etc/karmada/kubeconfig}
        - {name: XDG_STATE_HOME, value: /state}
        # With the role fedctl-history-writer, the team sees the roll as one run.
        - {name: FEDCTL_HISTORY_NAMESPACE, value: fedctl-history}
        resources:
          requests: {cpu: 100m, memory: 512Mi}
        securityContext:
          runAsNonRoot: true
          runAsUser: 65532
          readOnlyRootFilesystem: true
          allowPrivilegeEscalation: false
        volumeMounts:
        - {name: kubeconfig, mountPath: /etc/karmada, readOnly: true}
        - {name: state, mountPath: /state}
      volumes:
      - {name: kubeconfig, secret: {secretName: fedctl-kubeconfig}}
      - {name: state, emptyDir: {}}
