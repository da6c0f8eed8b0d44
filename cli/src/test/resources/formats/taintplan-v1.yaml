apiVersion: fedctl.io/v1
kind: TaintPlan
metadata:
  name: pools
spec:
  rules:
  - clusters: {selector: pool=gpu}
    taints: [dedicated=gpu:NoSchedule, legacy-]
  - clusters: {names: [foo]}
    taints: [dedicated=payments:NoSchedule]
    labels: {compliance: pci}
