# Removes expired taints every five minutes. Run it on the cluster that hosts Karmada, with a Secret
# whose kubeconfig reaches the control plane as an account that has the role fedctl-operator. The
# image is yours to build: any Linux image with glibc, and the release archive unpacked to /opt/fedctl.
apiVersion: batch/v1
kind: CronJob
metadata:
  name: fedctl-expire
spec:
  schedule: "*/5 * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 1
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          containers:
          - name: expire
            image: registry.example/fedctl
            command: [/opt/fedctl/bin/fedctl]
            args: [expire, --type, clusters]
            env:
            - {name: KUBECONFIG, value: /etc/karmada/kubeconfig}
            - {name: XDG_STATE_HOME, value: /state}
            # With the role fedctl-history-writer, the team sees what has expired.
            - {name: FEDCTL_HISTORY_NAMESPACE, value: fedctl-history}
            resources:
              requests: {cpu: 100m, memory: 256Mi}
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
